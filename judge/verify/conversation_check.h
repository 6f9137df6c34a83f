#pragma once

#include "judge/verify/check.h"
#include "judge/verify/solution_runs.h"

namespace judge {

// Whether an interactor, a manager or the checker of several passes rejects a solution that says
// nothing, that talks nonsense, or that ends before its last line.
Check check_conversation(Engine& engine, const Problem& problem, const Suite& suite,
                         const std::vector<SolutionRun>& runs);

}  // namespace judge
