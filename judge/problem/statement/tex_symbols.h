#pragma once

#include <string>
#include <string_view>

namespace judge {

struct TexSymbol {
  std::string command;    // As LaTeX spells it, with amsmath and amssymb.
  std::string character;  // Or a function's name.
  // "letter", "normal", "inner", "binary", "relation", "opening", "closing", "punctuation",
  // "large", "function", "limit" (a function with its subscript below), or "space" in ems.
  std::string kind;
};

// By a command such as "\le", or by a character such as "≤". Null if there is none.
const TexSymbol* find_tex_symbol(const std::string& token);

// An ASCII letter or digit in the font of a command such as "\mathbb", if Unicode has it.
std::string in_math_font(char character, const std::string& font);

// Plain text as LaTeX. Mathematical signs become commands.
std::string as_latex_text(std::string_view text);

}  // namespace judge
