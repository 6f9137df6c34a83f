#pragma once

#include "judge/problem/statement/element.h"

namespace judge {

// Polygon has neither headings nor columns that wrap.
enum class LatexDialect { kattis, polygon };

// All text is escaped, so the result has only our commands, and those that parse_formula knows.
std::string latex_of(const Elements& blocks, LatexDialect dialect);
std::string latex_of_inlines(const Elements& inlines);

}  // namespace judge
