#pragma once

#include "judge/verify/check.h"
#include "judge/verify/time_ranges.h"

namespace judge {

// All that `verify` found out about one problem.
struct Verification {
  std::string problem;
  std::vector<Check> checks{};
  SolutionRuns solutions{};
  bool is_subset = false;  // Only some solutions were looked at, and nothing else.
  bool has_tolerance = false;
  std::optional<double> suggested_time_limit_s{};
  std::optional<LimitRange> time_limit_range_s{};

  std::size_t count(Check::Status status) const;
  bool is_ready() const { return count(Check::Status::failed) == 0; }
};

struct VerifyOptions {
  bool all_tests = false;
  bool debug = false;  // Also look for undefined behaviour.
  std::vector<Solution>
      only{};  // If any, these are run, and the checks of other things are left out.
};

// Never changes a lock that exists. If the tests cannot be made, that is the only check.
Verification verify(const Problem& problem, Engine& engine, const VerifyOptions& options);

}  // namespace judge
