#pragma once

#include "judge/model/suite.h"
#include "judge/problem/testdata/tools.h"
#include "judge/problem/testdata/validation.h"
#include "judge/verify/check.h"

// What `verify` can tell from the tests, without running a solution.
namespace judge {

Check check_duplicates(const Problem& problem, const Suite& suite);
Check check_groups(const Suite& suite);
Check check_generators(const Problem& problem, const ProblemTools& tools);
Check check_bounds(const Problem& problem, const Suite& suite, const Validators& validators,
                   Worker& worker);

}  // namespace judge
