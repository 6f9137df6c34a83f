#pragma once

#include "judge/formats/writing/draft.h"

namespace judge {

// Reads the finished draft as any other package, and refuses it unless it scores as the problem
// does: for many seeded outcomes of the tests and, if asked, for a run of the reference.
void read_back(PackageDraft& draft, bool runs_reference);

}  // namespace judge
