#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/problem/statement/faults.h"

namespace judge {

// A stretch of a statement's Markdown.
struct SourcePiece {
  enum class Kind { prose, code, formula, displayed_formula, footnote_mark, footnote };

  Kind kind;
  std::string text;  // Of a formula, without its dollars. Of a footnote, its label.
  std::size_t line;
};

// Finds what Markdown's own rules would damage, such as the bars of "$|x|$" in a table. Comments
// are left out.
std::vector<SourcePiece> split_source(std::string_view markdown, StatementFaults& faults);

}  // namespace judge
