#pragma once

#include <map>
#include <string>

#include "judge/formats/common/package_files.h"

namespace judge {

// The `constants` of problem.yaml, which other files name as {{name}} or {{name.variant}}.
class Constants {
 public:
  Constants() = default;
  explicit Constants(const ConfigNode& constants);

  const std::map<std::string, std::string>& values() const { return values_; }

  // A name that is not defined stays as it is.
  std::string substituted(const std::string& text) const;

  // Makes each of these files that uses a constant a derived file, if it is part of a program.
  void apply_to(const std::vector<fs::path>& files, Problem& problem) const;

  // Reads a YAML file, in which a constant may stand for any value.
  ConfigNode read_settings(const fs::path& file) const;

 private:
  std::map<std::string, std::string> values_;
  mutable ExpansionLimit limit_{"the constants of problem.yaml"};
};

}  // namespace judge
