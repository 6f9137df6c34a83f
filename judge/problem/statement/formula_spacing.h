#pragma once

#include "judge/problem/statement/element.h"

namespace judge {

// Gives each `mo` of a formula the space that TeX would, by its "class" and its neighbours'.
// Browsers go by the character alone, and so space out the minus in "x = -1" and the bars of "|x|".
void space_operators(Element& formula, bool is_script = false);

}  // namespace judge
