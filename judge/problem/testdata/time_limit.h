#pragma once

#include "judge/model/problem.h"
#include "judge/model/suite.h"
#include "judge/run/engine/engine.h"

namespace judge {

// The least limit that leaves the margin above the slowest accepted time.
double time_limit_above(double slowest_accepted_s, const TimeMargins& margins);

// From the times of the solutions that must be fast enough. Those runs are always reused, so that
// one machine holds everyone to the same limit.
double infer_time_limit(const Problem& problem, Suite suite, Engine& engine);

}  // namespace judge
