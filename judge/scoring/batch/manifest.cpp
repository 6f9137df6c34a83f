#include "judge/scoring/batch/manifest.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include <functional>
#include "judge/scoring/batch/stored_fields.h"

namespace judge {
namespace {

using nlohmann::ordered_json;

template <typename Value>
constexpr bool is_list = false;
template <typename Item>
constexpr bool is_list<std::vector<Item>> = true;

template <typename Value>
constexpr bool is_plain = std::is_integral_v<Value> || std::is_same_v<Value, std::string> ||
                          std::is_same_v<Value, std::map<std::string, std::string>>;

template <typename Value>
ordered_json encoded(Value& value, int& format) {
  if constexpr (is_plain<Value>) {
    return value;
  } else if constexpr (std::is_floating_point_v<Value>) {
    // JSON has no infinity, so it is written as a text.
    return std::isfinite(value) ? ordered_json(value) : ordered_json(std::to_string(value));
  } else if constexpr (std::is_enum_v<Value>) {
    if (std::is_same_v<Value, Protocol> && static_cast<Protocol>(value) == Protocol::cms)
      format = 2;
    return stored_names(value).at(static_cast<std::size_t>(value));
  } else if constexpr (std::is_same_v<Value, std::optional<Tool>>) {
    return value ? encoded(*value, format) : ordered_json();
  } else if constexpr (is_list<Value>) {
    ordered_json list = ordered_json::array();
    for (auto& item : value) list.push_back(encoded(item, format));
    return list;
  } else {
    ordered_json object;
    each_field(value, [&](const char* name, auto& member, const auto&... usual) {
      if ((... || std::equal_to<>()(member, usual))) return;
      if (sizeof...(usual) > 0) format = 2;
      object[name] = encoded(member, format);
    });
    return object;
  }
}

template <typename Value>
void decode(const ConfigNode& node, Value& value) {
  if constexpr (std::is_same_v<Value, bool>) {
    value = node.boolean();
  } else if constexpr (std::is_integral_v<Value>) {
    value = static_cast<Value>(node.integer());
  } else if constexpr (std::is_same_v<Value, std::string>) {
    value = node.bytes();
  } else if constexpr (is_plain<Value>) {
    for (const ConfigNode& member : node.members()) value[member.key()] = member.bytes();
  } else if constexpr (std::is_floating_point_v<Value>) {
    value = node.is_text() ? std::stod(node.text()) : node.number();
  } else if constexpr (std::is_enum_v<Value>) {
    const auto names = stored_names(value);
    const std::string name = node.one_of(std::vector<std::string>(names.begin(), names.end()));
    value = static_cast<Value>(std::find(names.begin(), names.end(), name) - names.begin());
  } else if constexpr (std::is_same_v<Value, std::optional<Tool>>) {
    if (!node.is_null()) decode(node, value.emplace());
  } else if constexpr (is_list<Value>) {
    for (const ConfigNode& item : node.items()) decode(item, value.emplace_back());
  } else {
    // A member that is newer than the file keeps its default.
    each_field(value, [&](const char* name, auto& member, const auto&... /*usual*/) {
      if (const ConfigNode stored = node[name]) decode(stored, member);
    });
  }
}

}  // namespace

template <typename Value>
ordered_json to_stored(const Value& value) {
  Value copy = value;
  int format = 1;
  return encoded(copy, format);
}

template <typename Value>
int format_for(const Value& value) {
  Value copy = value;
  int format = 1;
  encoded(copy, format);
  return format;
}

template <typename Value>
Value from_stored(const ConfigNode& node) {
  Value value;
  decode(node, value);
  return value;
}

template ordered_json to_stored(const Manifest&);
template ordered_json to_stored(const Entry&);
template ordered_json to_stored(const Machine&);
template ordered_json to_stored(const std::vector<IgnoredFile>&);
template ordered_json to_stored(const Course&);
template int format_for(const Manifest&);
template int format_for(const Entry&);
template Manifest from_stored(const ConfigNode&);
template Course from_stored(const ConfigNode&);
template Entry from_stored(const ConfigNode&);
template Machine from_stored(const ConfigNode&);
template std::vector<IgnoredFile> from_stored(const ConfigNode&);

}  // namespace judge
