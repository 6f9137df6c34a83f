#pragma once

#include "judge/model/suite.h"
#include "judge/problem/testdata/validation.h"
#include "judge/verify/check.h"

// Whether a problem's validator and checker notice damage to its smallest tests.
namespace judge {

Check check_validator(Engine& engine, const Problem& problem, const Suite& suite,
                      const Validators& validators);
// For a task that has one output.
Check check_checker(Engine& engine, const Problem& problem, const Suite& suite);

}  // namespace judge
