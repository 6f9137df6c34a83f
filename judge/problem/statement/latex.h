#pragma once

#include "judge/problem/statement/element.h"

namespace judge {

// What a system's LaTeX can do.
struct LatexDialect {
  bool has_headings = true;
  bool wraps_columns = true;
};

// All text is escaped, so the result has only our commands, and those that parse_formula knows.
std::string latex_of(const Elements& blocks, LatexDialect dialect);
std::string latex_of_inlines(const Elements& inlines);

}  // namespace judge
