#pragma once

#include "judge/formats/writing/draft.h"

namespace judge {

// Reads the finished draft back, and refuses it unless each system that judges its format would
// score as the problem does: many seeded outcomes of the tests and, if asked, the jury's solutions
// and some spoilt answers.
void prove_scores(PackageDraft& draft, bool runs_solutions);

}  // namespace judge
