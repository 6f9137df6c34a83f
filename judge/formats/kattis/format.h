#pragma once

#include "judge/formats/common/format.h"

// Kattis / ICPC problem packages: legacy, 2023-07-draft and 2025-09.
namespace judge {

Format kattis_format();

void load_kattis(Problem& problem);

std::optional<DescribedContest> read_kattis_contest(const fs::path& folder);

// Where a system that takes such packages departs from the format.
struct Dialect {
  bool takes_any_name = false;        // Of a file; the format passes over all but plain ones.
  bool wants_custom_checker = false;  // Whatever problem.yaml says.
  bool takes_any_score = false;       // Of a checker, though problem.yaml does not announce it.
  // What a folder of submissions/ promises. If none, as in the package's version.
  std::optional<Expectation> (*promise_of)(const std::string& folder) = nullptr;
};

void load_kattis_dialect(Problem& problem, const Dialect& dialect);

}  // namespace judge
