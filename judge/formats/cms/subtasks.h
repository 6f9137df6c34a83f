#pragma once

#include "judge/config/config_node.h"
#include "judge/formats/cms/tests.h"

namespace judge {

// The subtasks of gen/, scored as task.yaml says, or those that it lists in their place. The
// original is task-maker's task.yaml.orig.
std::vector<Group> cms_subtasks(Problem& problem, const ConfigNode& yaml, CmsSubtasks found,
                                bool is_original);

}  // namespace judge
