#pragma once

#include <map>
#include <string>

#include "judge/formats/common/package_files.h"

namespace judge {

// A problem's constants, which its statement and its programs name as {{name}}.
class Constants {
 public:
  Constants() = default;
  explicit Constants(std::map<std::string, std::string> values) : values_(std::move(values)) {}

  const std::map<std::string, std::string>& values() const { return values_; }

  // A name that is not defined stays as it is.
  std::string substituted(const std::string& text) const;

  // Makes each of these files that uses a constant a derived file.
  void apply_to(const std::vector<fs::path>& files, Problem& problem) const;

  // Reads a YAML file, in which a constant may stand for any value.
  ConfigNode read_settings(const fs::path& file) const;

 private:
  std::map<std::string, std::string> values_;
  mutable ExpansionLimit limit_{"the problem's constants"};
};

}  // namespace judge
