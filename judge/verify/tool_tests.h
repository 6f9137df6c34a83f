#pragma once

#include "judge/model/suite.h"
#include "judge/problem/testdata/validation.h"
#include "judge/verify/check.h"

namespace judge {

// Whether the validators and the checker judge the problem's own examples as it says they must.
Check check_tool_tests(Engine& engine, const Problem& problem, const Suite& suite,
                       const Validators& validators);

}  // namespace judge
