#pragma once

#include "judge/problem/statement/reading.h"

namespace judge {

// The text for pandoc: without comments, with its names filled in, and with a mark for each
// formula, which Markdown's own rules would damage, as they would "$|x|$" in a table. If the first
// line is 0, messages name no lines.
std::string marked_markdown(std::string_view markdown, const SourcePlace& start, Reading& reading);

// Its blocks, as `read_html` gives them.
Elements read_markdown(const std::string& marked, Reading& reading);

}  // namespace judge
