#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/config/config_node.h"
#include "judge/model/attribution.h"

namespace judge {

// From a problem's settings, in any format that has the keys `credits`, `source` and `license`.
Attribution read_attribution(const ConfigNode& problem);

// Adds those keys to a problem's entry.
void write_attribution(const Attribution& credits, nlohmann::ordered_json& problem);

}  // namespace judge
