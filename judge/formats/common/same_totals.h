#pragma once

#include <vector>

#include "judge/model/suite.h"

namespace judge {

// The groups of a problem that was written in another format.
struct ScoringCopy {
  const Group& scoring;
  std::vector<std::size_t> origins{};  // For each of its tests, which of the original's it is.
  double full_points = 0;              // If not 0, its checker turns points into a share of this.
};

// Whether they give the same totals for many seeded outcomes of the tests.
bool give_same_totals(const Suite& original, Credit credit, const ScoringCopy& copy);

}  // namespace judge
