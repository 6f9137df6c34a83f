#include "judge/formats/common/constants.h"

#include "judge/base/saved_text.h"
#include "judge/config/yaml.h"

namespace judge {
namespace {

// No program may be larger.
constexpr std::uintmax_t max_substituted_bytes = 64 * mebibyte;

}  // namespace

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
    if (fs::file_size(file) > max_substituted_bytes) continue;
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
