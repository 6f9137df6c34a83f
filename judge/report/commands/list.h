#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/model/problem.h"
#include "judge/report/style.h"

namespace judge {

// A row for each group of each problem.
void write_listing(Terminal& terminal, const std::vector<Problem>& problems);
nlohmann::ordered_json listing_json(const std::vector<Problem>& problems);

}  // namespace judge
