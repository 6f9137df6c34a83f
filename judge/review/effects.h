#pragma once

#include "judge/config/config_node.h"
#include "judge/model/suite.h"

// Words for how two versions of a problem differ.
namespace judge {

// Such as "time_limit_s: 2 → 1" or "groups[0].points: 30 → 40".
std::vector<std::string> describe_settings(const ConfigNode& before, const ConfigNode& after);

// Such as "2 tests added: manual/a, manual/b".
std::vector<std::string> describe_tests(const Suite& before, const Suite& after);

}  // namespace judge
