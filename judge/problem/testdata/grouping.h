#pragma once

#include "judge/model/suite.h"

namespace judge {

// Whether a test belongs to a group of config.json, by its name and by what the validator read.
bool belongs_to(const Group& group, const TestLabel& test, const InputStats& stats);

// Gives each group the tests that belong to it. Those in none form last groups without points:
// samples that were left out, which do not count, and the rest. Returns a complaint about an empty
// group, or a condition on something that no validator reads.
std::string assign_groups(Suite& suite);

}  // namespace judge
