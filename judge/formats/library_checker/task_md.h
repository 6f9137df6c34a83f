#pragma once

#include "judge/config/config_node.h"
#include "judge/model/problem.h"

namespace judge {

// library-checker's statement holds English and Japanese in one file, with commands such as
// @{param.N_MAX}. Makes each language a translation in our own Markdown, with the same lines.
void read_task_md(Problem& problem, const ConfigNode& params);

}  // namespace judge
