#pragma once

#include "judge/base/progress.h"
#include "judge/batch/batch.h"

namespace judge {

// A result for each submission, in the order of the plan. One that is missing or damaged is a JE
// with no score. Warns of those, and of results that come from unlike machines.
std::vector<Result> collect(const Batch& batch, Progress& progress);

}  // namespace judge
