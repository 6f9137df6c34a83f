#pragma once

#include "judge/problem/statement/names.h"
#include "judge/problem/statement/words.h"

namespace judge {

struct Engine;

// What the steps that read one translation share.
struct Reading {
  const Problem& problem;
  const Suite& suite;
  Engine& engine;
  fs::path folder;  // Where the files are that it names.
  StatementFaults& faults;
  StatementWords words{};
  Marks marks{};
  Names names{named_values(problem, suite), marks, faults};
  std::string macros{};  // What its formulas define for each other, as TeX.
};

}  // namespace judge
