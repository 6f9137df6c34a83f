#pragma once

#include "judge/problem/statement/element.h"
#include "judge/problem/statement/tex_tokens.h"

namespace judge {

// TeX as a `math` element of MathML, or else a FormulaError. Its "alttext" is the formula in plain
// LaTeX with amsmath. That has only commands that we know, so it is safe to give to TeX.
Element parse_formula(TexTokens tokens, bool is_displayed = false);

}  // namespace judge
