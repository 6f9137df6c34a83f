#pragma once

#include "judge/model/problem.h"

// Kattis / ICPC problem packages: legacy, 2023-07-draft and 2025-09.
namespace judge {

// Fills in a problem whose root, boundary, id and policy are set. A package that is malformed, or
// that needs something which we do not support, is a UsageError.
void load_kattis(Problem& problem);

}  // namespace judge
