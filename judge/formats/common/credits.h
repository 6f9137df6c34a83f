#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/config/config_node.h"
#include "judge/model/credits.h"

namespace judge {

// From a problem's entry in config.json, or from a problem.yaml, which have the same keys.
Credits read_credits(const ConfigNode& problem);

// Adds those keys to a problem's entry.
void write_credits(const Credits& credits, nlohmann::ordered_json& problem);

}  // namespace judge
