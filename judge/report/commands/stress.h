#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/report/style.h"
#include "judge/search/stress/stress.h"

// The views of `judge stress` and `judge try --against`.
namespace judge {

struct StressReport : StressOutcome {
  std::string submission;
  std::uint64_t seed = 0;
  std::string saved_as{};
};

void write_stress(Terminal& terminal, const StressReport& report, Cache& cache);
nlohmann::ordered_json stress_json(const StressReport& report);

}  // namespace judge
