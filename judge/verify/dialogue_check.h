#pragma once

#include "judge/verify/check.h"
#include "judge/verify/solution_runs.h"

namespace judge {

// Plays the solution's part of each sample's NAME.interaction, and adds a finding where the
// problem's own side answers otherwise, or does not accept it.
void check_dialogues(Engine& engine, const Problem& problem, const Suite& suite,
                     const std::vector<SolutionRun>& runs, Check& check);

}  // namespace judge
