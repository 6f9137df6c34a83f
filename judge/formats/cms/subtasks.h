#pragma once

#include "judge/config/config_node.h"
#include "judge/model/problem.h"

namespace judge {

// The subtasks that a task.yaml lists as score_type_parameters, of the tests that the problem has.
std::vector<Group> read_listed_subtasks(const ConfigNode& yaml, Problem& problem);

}  // namespace judge
