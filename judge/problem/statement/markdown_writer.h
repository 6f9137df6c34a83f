#pragma once

#include "judge/problem/statement/element.h"

namespace judge {

// CommonMark with tables, footnotes and $formulas$, as Kattis's format asks for.
std::string markdown_of(const Elements& blocks);

}  // namespace judge
