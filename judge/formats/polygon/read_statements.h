#pragma once

#include "judge/config/config_node.h"
#include "judge/model/problem.h"

namespace judge {

// The title, the translations and the attachments that problem.xml names.
void read_polygon_statements(const ConfigNode& xml, Problem& problem);

}  // namespace judge
