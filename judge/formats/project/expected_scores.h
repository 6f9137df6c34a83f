#pragma once

#include "judge/config/config_node.h"
#include "judge/model/expectation.h"

namespace judge {

// One solution's entry in `expected_scores`: a score, a range, or what it gets in some groups.
std::vector<Expectation> parse_expectations(const ConfigNode& entry, const Group& scoring);

}  // namespace judge
