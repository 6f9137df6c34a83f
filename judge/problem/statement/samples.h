#pragma once

#include "judge/model/problem.h"
#include "judge/model/suite.h"
#include "judge/problem/statement/element.h"
#include "judge/problem/statement/faults.h"
#include "judge/problem/statement/words.h"

namespace judge {

struct ShownSample {
  std::string name;  // Without its folder.
  Elements tables;   // Each has the class "sample".
};

// A sample is its input and answer, unless other files stand in for them:
// NAME.interaction, or NAME.in.statement with NAME.ans.statement or NAME.out.
std::vector<ShownSample> shown_samples(const Problem& problem, const Suite& suite,
                                       const StatementWords& words, StatementFaults& faults);

}  // namespace judge
