#pragma once

#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "judge/report/style.h"

namespace judge {

struct ValidatedInput {
  std::string file;
  bool is_legal = false;
  std::string complaint;
  std::vector<std::string> groups;
};

struct ValidationReport {
  std::string problem;
  std::vector<ValidatedInput> inputs;
};

void write_validation(Terminal& terminal, const ValidationReport& report);
nlohmann::ordered_json validation_json(const ValidationReport& report);

}  // namespace judge
