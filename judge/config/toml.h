#pragma once

#include "judge/config/config_node.h"

namespace judge {

// The limits are 256 KiB, 4,096 bytes in a line, and `max_config_depth`.
ConfigNode read_toml(const fs::path& file);

}  // namespace judge
