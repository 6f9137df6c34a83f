#pragma once

#include "judge/model/input_stats.h"

namespace judge {

// A bound that no test reaches.
struct MissedBound {
  std::string name;
  Number bound = 0;
  Number nearest = 0;
};

struct BoundCoverage {
  std::size_t bounds = 0;
  std::vector<MissedBound> missed;
};

// Holds a group's tests against the loosest bounds that the validator gave in them, clipped to the
// group's conditions.
BoundCoverage cover_bounds(const std::vector<InputStats>& tests, const Conditions& when);

}  // namespace judge
