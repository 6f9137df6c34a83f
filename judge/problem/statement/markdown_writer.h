#pragma once

#include "judge/problem/statement/element.h"

namespace judge {

// CommonMark with tables, footnotes and $formulas$.
std::string markdown_of(const Elements& blocks);

}  // namespace judge
