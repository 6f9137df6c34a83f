#pragma once

#include <algorithm>

#include "judge/base/pattern.h"
#include "judge/base/text.h"

namespace judge {

// A pattern with TeX's syntax. In it, <arg> is an argument in braces and <opt> perhaps one in
// brackets, each with a group for what it holds. (?&inside) is text whose braces are balanced, and
// (?&verbatim) and (?&definition) are the whole of a \verb or a \newcommand, or of their like.
inline std::string tex(const std::string& pattern) {
  const std::string with_arguments = replace_all(pattern, "<arg>", R"([ ]*\{((?&inside))\})");
  return "(?:" + replace_all(with_arguments, "<opt>", R"((?:[ ]*\[((?&option))\])?)") + R"(
    )(?(DEFINE)
    (?<inside> (?: [^{}\\]++ | \\. | \{(?&inside)\} )*+ )
    (?<option> (?: [^]{}\\]++ | \\. | \{(?&inside)\} )*+ )
    (?<inline> \\lstinline (?:\[(?&option)\])?+ | \\mintinline\{\w+\} )
    (?<verbatim> \\(?:url|href) \{[^}\n]*\} | (?&inline) \{[^}\n]*\}
      | (?: \\verb\*? | (?&inline) ) (?<sign>[^a-zA-Z\n]) [^\n]*? \k<sign>
      | \\begin\{(?<block> [vV]erbatim\*? | lstlisting | minted | alltt )\} .*? \\end\{\k<block>\} )
    (?<body> \s* (?:\[(?&option)\]\s*){0,2} \{(?&inside)\} )
    (?<definition> \\g?def \s* \\[^{}]+ (?&body) | \\(?:re)?newenvironment \*? (?&body){3}
      | \\(?: (?:new|renew|provide)command | DeclareMathOperator ) \*? (?:(?&body)|\s*\\\w+) (?&body) )))";
}

// Comments with nothing in them, so that the lines after it keep their numbers.
inline std::string as_empty_lines(const Match& match) {
  return join(std::vector<std::string>(std::ranges::count(match[0], '\n') + 1), "%\n");
}

// Code must be as it was typed, and not as TeX joins its signs.
inline std::string without_ligatures(const std::string& text) {
  return replace_all(replace_all(replace_all(replace_all(text, "–", "--"), "—", "---"), "‘", "`"),
                     "’", "'");
}

}  // namespace judge
