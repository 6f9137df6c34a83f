#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>

#include "judge/scoring/batch/stored_fields.h"

// Turns any type that has an `each_field` into JSON, and back.
namespace judge {
namespace stored {

template <typename Value>
constexpr bool is_list = false;
template <typename Item>
constexpr bool is_list<std::vector<Item>> = true;

template <typename Value>
constexpr bool is_plain = std::is_integral_v<Value> || std::is_same_v<Value, std::string> ||
                          std::is_same_v<Value, std::map<std::string, std::string>>;

template <typename Value>
nlohmann::ordered_json encoded(Value& value) {
  if constexpr (is_plain<Value>) {
    return value;
  } else if constexpr (std::is_floating_point_v<Value>) {
    // JSON has no infinity, so it is written as a text.
    return std::isfinite(value) ? nlohmann::ordered_json(value)
                                : nlohmann::ordered_json(std::to_string(value));
  } else if constexpr (std::is_enum_v<Value>) {
    return stored_names(value).at(static_cast<std::size_t>(value));
  } else if constexpr (std::is_same_v<Value, std::optional<Tool>>) {
    return value ? encoded(*value) : nlohmann::ordered_json();
  } else if constexpr (is_list<Value>) {
    nlohmann::ordered_json list = nlohmann::ordered_json::array();
    for (auto& item : value) list.push_back(encoded(item));
    return list;
  } else {
    nlohmann::ordered_json object;
    each_field(value, [&](const char* name, auto& member, const auto&... usual) {
      if ((... || std::equal_to<>()(member, usual))) return;
      object[name] = encoded(member);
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

}  // namespace stored

template <typename Value>
nlohmann::ordered_json to_stored(Value value) {
  return stored::encoded(value);
}

template <typename Value>
Value from_stored(const ConfigNode& node) {
  Value value;
  stored::decode(node, value);
  return value;
}

}  // namespace judge
