#pragma once

#include <string>
#include <string_view>

namespace judge {

// Plain text as LaTeX. Common mathematical signs become commands.
std::string latex_escaped(std::string_view text);

// Simple Markdown as LaTeX: headings, paragraphs, lists, code, bold text and $mathematics$.
// Tables are shown as they are typed, and all else as plain text.
std::string latex_from_markdown(std::string_view markdown);

}  // namespace judge
