#include "judge/config/toml.h"

#include <fmt/format.h>
#include <toml++/toml.h>
#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"

namespace judge {
namespace {

ConfigValue copy_toml(const toml::node& node, std::string_view key, std::size_t depth,
                      const fs::path& file) {
  using Kind = ConfigValue::Kind;
  if (depth > max_config_depth)
    throw UsageError(fmt::format("{}: nested more than {} deep", shown(file), max_config_depth));
  ConfigValue value{.kind = Kind::literal,
                    .line = static_cast<int>(node.source().begin.line),
                    .key = std::string(key)};
  if (const toml::table* const table = node.as_table()) {
    value.kind = Kind::map;
    for (const auto& [name, member] : *table)
      value.children.push_back(copy_toml(member, name.str(), depth + 1, file));
  } else if (const toml::array* const array = node.as_array()) {
    value.kind = Kind::list;
    for (const toml::node& item : *array)
      value.children.push_back(copy_toml(item, "", depth + 1, file));
  } else if (node.is_string()) {
    value.kind = Kind::text;
    value.text = node.as_string()->get();
  } else if (node.is_boolean()) {
    value.boolean = node.as_boolean()->get();
  } else if (node.is_integer()) {
    value.number = static_cast<long double>(node.as_integer()->get());
  } else if (node.is_floating_point()) {
    value.number = node.as_floating_point()->get();
  }
  return value;
}

}  // namespace

ConfigNode read_toml(const fs::path& file) {
  // The library bounds nested values, but recurses once for each part of a dotted key.
  constexpr std::size_t max_line_bytes = 4096;
  const std::string text = read_text(file, 256 * kibibyte);
  for (const std::string_view line : lines_of(text)) {
    if (line.size() > max_line_bytes)
      throw UsageError(
          fmt::format("{} has a line of more than {} bytes", shown(file), max_line_bytes));
  }
  try {
    return {copy_toml(toml::parse(text), "", 0, file), shown(file)};
  } catch (const toml::parse_error& error) {
    throw UsageError(fmt::format("{}:{}: malformed TOML: {}", shown(file),
                                 error.source().begin.line, error.description()));
  }
}

}  // namespace judge
