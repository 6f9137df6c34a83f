#pragma once

#include "judge/problem/statement/reading.h"

namespace judge {

// Its `body`, with all tags and attributes, but without what is hidden.
Element parse_html(const std::string& html);

// The blocks of what pandoc wrote, in which the author's own HTML may be mixed. Only what Element
// knows is copied, and nothing that is hidden. Marks are restored. Headings go from h1 to h6, a
// picture's "src" is as it was written, and formulas are not typeset. A footnote is a paragraph of
// the class "footnote", and its number a `sup` of that class.
Elements read_html(const std::string& html, Reading& reading, bool is_from_latex);

}  // namespace judge
