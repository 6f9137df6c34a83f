#pragma once

#include "judge/problem/statement/element.h"

namespace judge {

// pandoc refuses a few signs in formulas. This gives it others, which are turned back below.
std::string with_stand_ins(const std::string& formula);

// pandoc's `math`, which differs between its releases, as browsers and page/statement.typ need it.
Element finished_mathml(Element math);

}  // namespace judge
