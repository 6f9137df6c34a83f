#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/config/config_node.h"
#include "judge/model/attribution.h"

namespace judge {

// From a problem's settings, in any format that has the keys `credits`, `source` and `license`.
// A fault is a UsageError; or with `warnings` it goes there, and costs only the value that has it.
Attribution read_attribution(const ConfigNode& problem,
                             std::vector<std::string>* warnings = nullptr);

// Adds those keys to a problem's entry.
void write_attribution(const Attribution& credits, nlohmann::ordered_json& problem);

}  // namespace judge
