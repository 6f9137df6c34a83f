#include "judge/formats/kattis/constants.h"

#include <set>

#include "judge/base/saved_text.h"
#include "judge/config/yaml.h"
#include "judge/formats/common/unused_files.h"

namespace judge {
namespace {

// No program may be larger.
constexpr std::uintmax_t max_substituted_bytes = 64 * mebibyte;

bool takes_constants(const fs::path& file, const fs::path& root) {
  static const std::set<fs::path> programs{
      "graders",          "include",          "input_format_validators",
      "input_validators", "output_validator", "output_validators",
      "submissions"};
  const fs::path part = *file.lexically_relative(root).begin();
  // The tests that generators.yaml copies lie among the generators.
  return part == "generators" ? !is_test_extension(extension_of(file)) : programs.contains(part);
}

}  // namespace

Constants::Constants(const ConfigNode& constants) {
  for (const ConfigNode& constant : constants.members()) {
    const std::string& name = constant.key();
    if (!constant) constant.refuse("this constant has no value");
    values_[name] = values_[name + ".value"] =
        (constant.is_map() ? constant.at("value") : constant).text();
    if (!constant.is_map()) continue;
    for (const ConfigNode& variant : constant.members())
      values_[name + "." + variant.key()] = variant.text();
  }
}

std::string Constants::substituted(const std::string& text) const {
  std::string result;
  std::size_t copied = 0;
  for (auto at = text.find("{{"); at != std::string::npos; at = text.find("{{", at + 1)) {
    const std::size_t end = text.find_first_of("{}", at + 2);
    if (end == std::string::npos || text.compare(end, 2, "}}") != 0) continue;
    const auto value = values_.find(text.substr(at + 2, end - (at + 2)));
    if (value == values_.end()) continue;
    limit_.count(value->second);
    result.append(text, copied, at - copied).append(value->second);
    copied = end + 2;
  }
  return result.append(text, copied);
}

void Constants::apply_to(const std::vector<fs::path>& files, Problem& problem) const {
  if (values_.empty()) return;
  for (const fs::path& file : files) {
    if (!takes_constants(file, problem.origin.root) || fs::file_size(file) > max_substituted_bytes)
      continue;
    const std::string bytes = read_file(file);
    if (substituted(bytes) == bytes) continue;
    limit_.count(bytes);
    problem.build.derived_files[file] = substituted(read_text(file));
  }
}

ConfigNode Constants::read_settings(const fs::path& file) const {
  return read_yaml(file, [this](const std::string& text) { return substituted(text); });
}

}  // namespace judge
