#pragma once

#include "judge/review/reviewer.h"

namespace judge {

// Reviews each package that the branch touches, by what its format promises of each solution.
// Returns whether the base or the head has any package.
bool review_packages(Reviewer& reviewer);

}  // namespace judge
