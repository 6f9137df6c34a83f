#pragma once

#include "judge/verify/check.h"
#include "judge/verify/time_ranges.h"

namespace judge {

struct TimeLimitCheck {
  Check check;
  std::optional<double> suggested_s{};  // Only if the limit lacks room, and another would have it.
  std::optional<LimitRange> range_s{};  // Where every expectation holds, in seconds.
};

TimeLimitCheck check_time_limit(const Problem& problem, const Suite& suite,
                                const std::vector<SolutionRun>& runs);

}  // namespace judge
