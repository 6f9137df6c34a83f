#pragma once

#include <string>
#include <string_view>

#include "judge/problem/statement/faults.h"

// For what the readers of Markdown and of HTML would drop or garble without a word.
namespace judge {

// md4c needs three dashes in each cell of a table's rule, and GitHub only one. Also warns of a row
// that has more cells than its table.
std::string with_tables_mended(std::string_view markdown, StatementFaults& faults);

// Turns each "<" that starts no real tag into text, as in "if a<b and c>d".
std::string with_stray_tags_as_text(std::string_view html, StatementFaults& faults);

}  // namespace judge
