#pragma once

#include "judge/problem/statement/reading.h"

namespace judge {

// Removes each \newcommand, \def and the like from a formula, and gives them.
std::string take_definitions(std::string& formula);

// Fills each `math` element with MathML, and makes its "alttext" plain LaTeX with amsmath. One that
// pandoc cannot read becomes code, with a warning.
void typeset_formulas(Elements& elements, Reading& reading);

// pandoc refuses a few signs in formulas. This gives it others, which are turned back below.
std::string with_stand_ins(const std::string& formula);

// pandoc's `math`, which differs between its releases, as browsers and page/statement.typ need it.
Element finished_mathml(Element math);

}  // namespace judge
