#pragma once

#include "checkers/builtin/flags.h"
#include "judge/verify/check.h"
#include "judge/verify/solution_runs.h"

namespace judge {

// Whether rounding to the number's last digit may by itself use up the tolerance.
bool has_too_few_digits(const std::string& token, const CompareOptions& options);

// The largest error that the built-in checker saw on any test.
double worst_error_of(const Result& result);

// Skipped without a tolerance.
Check check_precision(const Suite& suite, const std::vector<SolutionRun>& runs);

}  // namespace judge
