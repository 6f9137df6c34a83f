#pragma once

#include <nlohmann/json_fwd.hpp>
#include <set>

#include "judge/base/files.h"
#include "judge/config/config_node.h"

namespace judge {

// A map, with its aliases expanded. A missing file, like a key without a value, reads as missing.
// `edit` may change the text before it is parsed.
ConfigNode read_yaml(const fs::path& file,
                     const std::function<std::string(const std::string&)>& edit = {});

// As `read_yaml`, for a file that may also hold a list.
ConfigNode read_any_yaml(const fs::path& file);

// A map that a program wrote, of up to 64 MiB, without the members of these keys at any depth.
ConfigNode read_large_yaml(const fs::path& file, const std::string& shown_name,
                           std::set<std::string> skipped_keys);

// A map or a list. Its texts are quoted, and its lists of plain values stand on one line.
std::string yaml_text(const nlohmann::ordered_json& map);

}  // namespace judge
