#pragma once

#include "judge/verify/check.h"
#include "judge/verify/solution_runs.h"

// What `verify` concludes from the results of a problem's own solutions.
namespace judge {

Check check_expectations(const SolutionRuns& solutions, const Policy& policy);

// The one test that the solution fails, if all were run and it fails no other.
std::optional<std::string> only_failed_test(const Result& result);

}  // namespace judge
