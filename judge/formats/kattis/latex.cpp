#include "judge/formats/kattis/latex.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "judge/base/text.h"

namespace judge {
namespace {

// Moves the first byte, or the first sign that LaTeX needs spelt out, from `text` to `latex`.
void take_character(std::string_view& text, std::string& latex) {
  static const std::map<std::string_view, std::string_view> signs{{"\\", "\\textbackslash{}"},
                                                                  {"^", "\\^{}"},
                                                                  {"~", "\\~{}"},
                                                                  {"{", "\\{"},
                                                                  {"}", "\\}"},
                                                                  {"$", "\\$"},
                                                                  {"&", "\\&"},
                                                                  {"#", "\\#"},
                                                                  {"_", "\\_"},
                                                                  {"%", "\\%"},
                                                                  {"<", "$<$"},
                                                                  {">", "$>$"},
                                                                  {"|", "$|$"},
                                                                  {"≤", "$\\le$"},
                                                                  {"≥", "$\\ge$"},
                                                                  {"≠", "$\\ne$"},
                                                                  {"×", "$\\times$"},
                                                                  {"·", "$\\cdot$"},
                                                                  {"−", "$-$"},
                                                                  {"→", "$\\to$"},
                                                                  {"…", "\\ldots{}"}};
  for (const auto& [sign, command] : signs) {
    if (!text.starts_with(sign)) continue;
    // "$$" would open a displayed formula.
    if (latex.ends_with('$') && command.starts_with('$')) latex += "{}";
    latex += command;
    return text.remove_prefix(sign.size());
  }
  latex += text.front();
  text.remove_prefix(1);
}

// If `text` starts with something between two marks, removes that and returns the inside.
std::string_view take_between(std::string_view& text, std::string_view mark) {
  const std::size_t end = text.starts_with(mark) ? text.find(mark, mark.size()) : 0;
  if (end == std::string_view::npos || end <= mark.size()) return {};
  const std::string_view inside = text.substr(mark.size(), end - mark.size());
  text.remove_prefix(end + mark.size());
  return inside;
}

// Removes and returns the exponent of a text that starts like "^9" or "^-9".
std::string_view take_exponent(std::string_view& text) {
  if (!text.starts_with('^')) return {};
  const std::size_t digits = text.starts_with("^-") ? 2 : 1;
  const std::size_t end = std::min(text.size(), text.find_first_not_of("0123456789", digits));
  if (end <= digits) return {};
  const std::string_view exponent = text.substr(1, end - 1);
  text.remove_prefix(end);
  return exponent;
}

std::string latex_of_line(std::string_view text) {
  std::string latex;
  while (!text.empty()) {
    if (const auto code = take_between(text, "`"); !code.empty()) {
      latex += fmt::format("\\texttt{{{}}}", latex_escaped(code));
    } else if (const auto bold = take_between(text, "**"); !bold.empty()) {
      latex += fmt::format("\\textbf{{{}}}", latex_of_line(bold));
    } else if (const auto display = take_between(text, "$$"); !display.empty()) {
      latex += fmt::format("\\[{}\\]", display);
    } else if (const auto formula = take_between(text, "$"); !formula.empty()) {
      latex += fmt::format("\\({}\\)", formula);
    } else if (const auto exponent = take_exponent(text); !exponent.empty()) {
      latex += fmt::format("\\(^{{{}}}\\)", exponent);
    } else {
      take_character(text, latex);
    }
  }
  return latex;
}

class LatexWriter {
 public:
  void add(std::string_view line) {
    if (line.starts_with("```")) {
      in_fence_ = !in_fence_;
      enter(in_fence_ ? "verbatim" : "");
    } else if (in_fence_ || line.starts_with('|')) {
      enter("verbatim");
      text_ += replace_all(std::string(line), "\\end{verbatim}", "\\end {verbatim}") + "\n";
    } else if (line.starts_with("- ") || line.starts_with("* ")) {
      enter("itemize");
      text_ += fmt::format("\\item{{}} {}\n", latex_of_line(line.substr(2)));
    } else {
      add_prose(line);
    }
  }

  std::string finish() {
    enter("");
    return text_;
  }

 private:
  void add_prose(std::string_view line) {
    if (environment_ != "itemize" || !line.starts_with(' ')) enter("");
    const std::size_t level = line.find_first_not_of('#');
    if (level > 0 && level < line.size() && line[level] == ' ') {
      text_ += fmt::format("\\{}*{{{}}}\n", level > 2 ? "subsection" : "section",
                           latex_of_line(trimmed(line.substr(level))));
    } else {
      text_ += latex_of_line(line) + "\n";
    }
  }

  void enter(const std::string& environment) {
    if (environment == environment_) return;
    if (!environment_.empty()) text_ += fmt::format("\\end{{{}}}\n", environment_);
    if (!environment.empty()) text_ += fmt::format("\\begin{{{}}}\n", environment);
    environment_ = environment;
  }

  std::string text_;
  std::string environment_;
  bool in_fence_ = false;
};

}  // namespace

std::string latex_escaped(std::string_view text) {
  std::string latex;
  while (!text.empty()) take_character(text, latex);
  return latex;
}

std::string latex_from_markdown(std::string_view markdown) {
  LatexWriter writer;
  for (const std::string_view line : lines_of(markdown)) writer.add(line);
  return writer.finish();
}

}  // namespace judge
