#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/report/style.h"
#include "judge/search/mutate/campaign.h"

namespace judge {

struct MutationReport {
  std::string problem;
  std::string solution;
  std::size_t tests = 0;
  Campaign campaign;
  std::vector<std::string> saved{};  // The names of the tests that were asked for.
  double seconds = 0;
};

void write_mutation_report(Terminal& terminal, const MutationReport& report, Cache& cache);
nlohmann::ordered_json mutation_json(const MutationReport& report);

}  // namespace judge
