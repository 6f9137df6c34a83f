#pragma once

#include <functional>
#include <iosfwd>
#include <nlohmann/json_fwd.hpp>

#include "judge/base/files.h"
#include "judge/config/config_node.h"

// Reading and writing JSON. Malformed text, deep nesting or an object with more than 10,000 keys is
// a UsageError.
namespace judge {

ConfigNode read_json(const fs::path& file, std::int64_t max_bytes);
ConfigNode parse_json(std::string_view text, const std::string& file_name);

// The bare tree, for a caller that changes it before reading it.
ConfigValue parse_json_value(std::string_view text, const std::string& file_name,
                             std::size_t max_depth);

// Gives `take` each item of the top-level list `key` as soon as it is read, and keeps none of them.
ConfigNode stream_json(std::istream& stream, const std::string& file_name, const std::string& key,
                       const std::function<void(const ConfigNode&)>& take);

// JSON that is safe to print. Control codes are escaped, and a byte that is not UTF-8 becomes the
// text \xNN, as in every other report. An `indent` of -1 gives one line.
std::string json_text(const nlohmann::ordered_json& json, int indent = -1);

}  // namespace judge
