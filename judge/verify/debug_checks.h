#pragma once

#include "judge/problem/testdata/prepare.h"
#include "judge/verify/check.h"
#include "judge/verify/solution_runs.h"

namespace judge {

// Runs the accepted solutions in debug builds. With `includes_tools`, also the generators, the
// checker and the interactor. Undefined behaviour in any of them is a failure.
Check check_in_debug_builds(Engine& engine, const Problem& problem, const Prepared& prepared,
                            const std::vector<SolutionRun>& runs, bool includes_tools);

}  // namespace judge
