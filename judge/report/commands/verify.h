#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/report/style.h"
#include "judge/verify/verification.h"

namespace judge {

// The grid, the subtasks, the solutions, the checks and, as the last line, whether the problem is
// ready.
void write_verification(Terminal& terminal, const Verification& verification);

// All but the results.
nlohmann::ordered_json verification_json(const Verification& verification);

std::vector<Result> results_of(const Verification& verification);

}  // namespace judge
