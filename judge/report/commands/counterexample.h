#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/report/style.h"
#include "judge/search/lanes.h"

namespace judge {

// The input, both outputs and the cause. An input too long to show is kept in a file.
void write_counterexample(Terminal& terminal, const Counterexample& counterexample, Cache& cache);

nlohmann::ordered_json counterexample_json(const Counterexample& counterexample);

}  // namespace judge
