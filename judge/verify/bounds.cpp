#include "judge/verify/bounds.h"

#include <algorithm>
#include <cmath>

namespace judge {

BoundCoverage cover_bounds(const std::vector<InputStats>& tests, const Conditions& when) {
  InputStats all;
  for (const InputStats& stats : tests) {
    for (const auto& [name, fact] : stats) {
      ValueStats& merged = all.try_emplace(name, fact).first->second;
      merged.seen.include(fact.seen);
      merged.allowed.include(fact.allowed);
      merged.waives_low |= fact.waives_low;
      merged.waives_high |= fact.waives_high;
    }
  }
  BoundCoverage coverage;
  for (const auto& [name, fact] : all) {
    const bool is_property = std::isinf(fact.allowed.low);
    if (is_property) continue;
    const Range condition = when.contains(name) ? when.at(name) : Range{};
    const Number low = std::max(fact.allowed.low, condition.low);
    const Number high = std::min(fact.allowed.high, condition.high);
    // A group's own, narrower bound is not the one that was waived.
    if (!fact.waives_low || low > fact.allowed.low) {
      ++coverage.bounds;
      if (fact.seen.low > low) coverage.missed.push_back({name, low, fact.seen.low});
    }
    if (!fact.waives_high || high < fact.allowed.high) {
      ++coverage.bounds;
      if (fact.seen.high < high) coverage.missed.push_back({name, high, fact.seen.high});
    }
  }
  return coverage;
}

}  // namespace judge
