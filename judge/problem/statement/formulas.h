#pragma once

#include "judge/problem/statement/reading.h"

namespace judge {

// Removes each \newcommand, \def and the like from a formula, and gives them.
std::string take_definitions(std::string& formula);

// Fills each `math` element with MathML, and makes its "alttext" plain LaTeX with amsmath. One that
// pandoc cannot read becomes code, with a warning.
void typeset_formulas(Elements& elements, Reading& reading);

}  // namespace judge
