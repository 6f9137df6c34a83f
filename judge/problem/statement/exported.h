#pragma once

#include "judge/problem/statement/statement.h"

// A statement for another system, which adds the limits and the samples itself.
namespace judge {

struct StatementBody {
  Elements blocks;
  // By name. If typst is installed, it has turned SVG and GIF pictures into PNG.
  std::map<std::string, std::string> pictures;
};

StatementBody body_of(const Statement& statement, Engine& engine);

// What a system's LaTeX can do.
struct LatexDialect {
  bool has_headings = true;
  bool wraps_columns = true;
};

// Text is escaped. Formulas are as they were typed, with their macros expanded.
std::string latex_of(Elements blocks, LatexDialect dialect, Engine& engine);
std::string markdown_of(Elements blocks, Engine& engine);

}  // namespace judge
