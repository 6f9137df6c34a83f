#include "judge/search/novelty.h"

#include <bit>

namespace judge {
namespace {

template <typename Number>
bool raises(Number& best, Number seen) {
  return seen > best && std::exchange(best, seen) != seen;
}

// By a quarter, or every slightly longer input would count.
bool raises_clearly(std::uint64_t& best, std::uint64_t seen) {
  return seen > best + best / 4 && raises(best, seen);
}

}  // namespace

int class_of_hits(int hits) {
  return hits <= 3     ? hits - 1
         : hits >= 128 ? 7
                       : std::min(6, 32 - std::countl_zero(static_cast<std::uint32_t>(hits)));
}

bool Novelty::add(const Trial& trial) {
  if (best_.size() < trial.coverage.size()) best_.resize(trial.coverage.size());
  bool is_new = false;
  for (std::size_t program = 0; program < trial.coverage.size(); ++program) {
    if (!trial.coverage[program]) continue;
    const Coverage& seen = *trial.coverage[program];
    Coverage& best = best_[program];
    is_new |= raises_clearly(best.steps, seen.steps);
    is_new |= raises_clearly(best.stack_bytes, seen.stack_bytes);
    is_new |= raises_clearly(best.heap_bytes, seen.heap_bytes);
    const Coverage::Site* site = seen.sites.data();
    for (Coverage::Site& most : best.sites) {
      const Coverage::Site now = *site++;
      if ((now.hits | now.below | now.above) == 0) continue;
      if (now.hits > 0)
        is_new |= raises<std::uint8_t>(most.hits, most.hits | 1 << class_of_hits(now.hits));
      is_new |= raises(most.below, now.below);
      is_new |= raises(most.above, now.above);
      is_new |= raises(most.magnitude, now.magnitude);
    }
  }
  return is_new;
}

}  // namespace judge
