#pragma once

#include <set>

#include "judge/problem/statement/element.h"
#include "judge/problem/statement/faults.h"
#include "judge/problem/statement/values.h"

namespace judge {

struct FilledText {
  // {{subtasks}} and the samples' commands are `slot` elements, with a "name" and a "line".
  // A footnote is a paragraph of the class "footnote", and its marks are `sup` of that class.
  Elements blocks;
  std::set<std::string> group_values;  // The names that it has, such as "small.points".
};

// Parses Markdown with its formulas, and puts the values in the place of their {{names}}.
FilledText fill_in(std::string_view markdown, const std::map<std::string, NamedValue>& values,
                   StatementFaults& faults);

// Plain text, in which only formulas count.
Elements with_formulas(std::string_view text, StatementFaults& faults);

}  // namespace judge
