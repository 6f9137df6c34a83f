#pragma once

#include "judge/base/files.h"
#include "judge/config/config_node.h"

namespace judge {

// A map, with its aliases expanded. A missing file, like a key without a value, reads as missing.
// `edit` may change the text before it is parsed.
ConfigNode read_yaml(const fs::path& file,
                     const std::function<std::string(const std::string&)>& edit = {});

// Any text as one YAML string.
std::string yaml_quoted(const std::string& text);

}  // namespace judge
