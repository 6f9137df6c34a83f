#pragma once

#include "judge/config/config_node.h"

namespace judge {

// The root element, as a map. Attributes and child elements are both its members, and elements that
// share a name make a list. One with only text is that text, and an empty one is missing.
// The limits are 16 MiB and `max_config_depth`.
ConfigNode read_xml(const fs::path& file);

}  // namespace judge
