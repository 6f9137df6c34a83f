#pragma once

#include "judge/problem/statement/statement.h"

// Blocks of a statement, in the markup of another system.
namespace judge {

// What a system's LaTeX can do.
struct LatexDialect {
  bool has_headings = true;
  bool wraps_columns = true;
};

// Text is escaped. Formulas are as they were typed, with their macros expanded.
std::string latex_of(Elements blocks, LatexDialect dialect, Engine& engine);
std::string markdown_of(Elements blocks, Engine& engine);

}  // namespace judge
