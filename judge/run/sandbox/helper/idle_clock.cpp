#include "judge/run/sandbox/helper/idle_clock.h"

#include <algorithm>

#include "judge/run/sandbox/helper/system.h"

namespace judge::helper {

IdleClock::IdleClock(int proc, Members members, Link link)
    : proc_(proc), members_(members), link_(std::move(link)) {
  if (!link_.shared_file) return;
  const auto offset = static_cast<off_t>(link_.own_place * sizeof members);
  checked(pwrite(link_.shared_file.get(), &members, sizeof members, offset), "reach a linked run");
}

void IdleClock::sample() {
  constexpr double min_gap_s = 0.02;
  constexpr double max_gap_s = 0.1;  // One sample says little about a long time without any.
  const double gap_s = std::min(seconds_since(last_sample_), max_gap_s);
  if (gap_s < min_gap_s) return;
  last_sample_ = Clock::now();
  watched_s_ += gap_s;
  // Threads are read one by one, so a look can miss work that passes from one to another.
  for (int look = 0; look < 3; ++look) {
    if (!looks_idle()) return;
  }
  idle_s_ += gap_s;
}

bool IdleClock::looks_idle() const {
  if (can_progress(proc_, members_)) return false;
  for (std::size_t place = 0; place < link_.procs.size(); ++place) {
    if (place == link_.own_place) continue;
    Members other;
    const auto offset = static_cast<off_t>(place * sizeof other);
    const bool has_started =
        pread(link_.shared_file.get(), &other, sizeof other, offset) > 0 && other.leader != 0;
    if (!has_started || can_progress(link_.procs[place].get(), other)) return false;
  }
  return true;
}

}  // namespace judge::helper
