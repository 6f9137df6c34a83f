#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/report/style.h"
#include "judge/search/harden/hardening.h"

namespace judge {

struct HardenReport : Hardening {
  std::string problem;
  bool is_package = false;
  std::vector<std::string> saved{};  // For each proposal, if they were.
  double seconds = 0;
};

void write_hardening(Terminal& terminal, const HardenReport& report, Cache& cache);
nlohmann::ordered_json hardening_json(const HardenReport& report);

}  // namespace judge
