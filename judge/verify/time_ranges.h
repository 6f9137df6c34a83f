#pragma once

#include <limits>
#include <optional>

#include "judge/verify/solution_runs.h"

// What solutions would get under other time limits, worked out from the times that they took.
// Times and limits are shares of the limit that the solution's language has now.
namespace judge {

// Infinite if it was stopped for being idle.
double share_of_limit(const TestResult& test, const Limits& limits);

// The limits from `low` up to `high`, which include the present one.
struct LimitRange {
  double low = 0;
  double high = std::numeric_limits<double>::infinity();
  bool may_go_higher = false;  // The runs that would tell were stopped or skipped.
};

// Where every expectation holds. None if one does not hold now, or a group grader gives scores.
std::optional<LimitRange> limits_that_hold(const std::vector<SolutionRun>& runs, const Suite& suite,
                                           const TimeMargins& margins);

// Where a partial solution still does in one group as it is meant to.
struct GroupRange {
  std::string group;
  LimitRange limits;
  bool is_declared = false;  // An expectation names the group.
};

// Empty for other solutions, and where `limits_that_hold` would give none.
std::vector<GroupRange> limits_by_group(const SolutionRun& run, const Suite& suite);

}  // namespace judge
