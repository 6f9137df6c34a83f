#include "judge/problem/statement/formulas.h"

#include <fmt/format.h>

#include "judge/problem/statement/html_reader.h"
#include "judge/problem/statement/tex.h"
#include "judge/problem/statement/tools.h"

namespace judge {
namespace {

constexpr std::string_view statement_formula_macros =
#include "formula_macros.tex.inc"
    ;

constexpr int max_formula_depth = 16;

// Empty if pandoc can be given it among others. It would take a slip in one for a part of the next.
std::string fault_in_structure(const std::string& formula) {
  int depth = 0;
  std::string fault;
  rewritten(formula,
            {{R"((\{ | \\(?:left|begin)(?![a-z])) | (\} | \\(?:right|end)(?![a-z]) | \\\z) | \\.)",
              [&](const Match& token) {
                depth += token[1].empty() ? token[2].empty() ? 0 : -1 : 1;
                if (depth < 0 && fault.empty()) fault = token[0] + " has no partner";
                if (depth > max_formula_depth)
                  fault = fmt::format("it is nested more than {} deep", max_formula_depth);
                return "";
              }}});
  return fault.empty() && depth > 0 ? R"(a }, a \right or an \end is missing)" : fault;
}

// pandoc reads no command that acts on the rest of its group or cell, so each gets that as an
// argument. And a sign that TeX would refuse is taken as it is meant.
std::string respelt(const std::string& group) {
  static const std::string rest =
      R"(( (?: [^{}\\&]++ | \\(?!\\|end\b|right\b). | \{(?&inside)\} )*+ ))";
  static const std::string over =
      tex(R"(\A ( (?:[^{}\\]++|\\(?!over\b).|\{(?&inside)\})*+ ) \\over\b (.*))");
  static const std::vector<RewriteRule> rules{
      {tex(R"(\\textcolor\{white\} <arg> | \\color\{white\})" + rest), replaced_by("\\;")},
      {tex(R"(\\text\{ (\\text[a-z]+ <arg>) \})"),
       [](const Match& text) { return respelt(text[1]); }},
      {tex(R"((?=\{) <arg>)"), [](const Match& inner) { return "{" + respelt(inner[1]) + "}"; }},
      {tex(R"(\\(rm|bf|it|tt|sf|cal)(?![a-zA-Z]))" + rest),
       [](const Match& font) { return "\\math" + font[1] + "{" + respelt(font[2]) + "}"; }},
      {tex(R"(\\color <arg>)" + rest),
       [](const Match& colour) {
         return "\\textcolor{" + colour[1] + "}{" + respelt(colour[2]) + "}";
       }},
      {R"(\\([][()]))", [](const Match& bracket) { return bracket[1]; }},
      {R"(\\.)", unchanged},
      {R"(% | \#(?![1-9]))", [](const Match& sign) { return "\\" + sign[0]; }},
      {R"(\n)", replaced_by(" ")}};
  const std::optional<Match> fraction = find_match(over, group);
  return fraction ? "\\frac{" + respelt((*fraction)[1]) + "}{" + respelt((*fraction)[2]) + "}"
                  : rewritten(group, rules);
}

// MathJax takes rows outside any environment.
std::string with_rows(const std::string& formula) {
  static const std::string inner = tex(R"(\\begin\b .* \\end\b | \\[^\\] | \{(?&inside)\})");
  const std::string outer =
      rewritten(formula, {{R"(\\\\)", replaced_by("\n")}, {inner, replaced_by("")}});
  if (outer.find_first_of("&\n") == std::string::npos) return formula;
  return fmt::format("\\begin{{{0}}}{1}\\end{{{0}}}",
                     outer.find('&') != std::string::npos ? "aligned" : "gathered", formula);
}

void show_as_typed(Element& math, const std::string& reason, StatementFaults& faults) {
  const std::string typed = replace_all(text_of(math), "\n", " ");
  faults.warn(
      fmt::format("the formula ${}$ is shown as it was typed: {}", head_of(typed, 1, 60), reason),
      {std::strtoul(math.attribute("line").c_str(), nullptr, 10)});
  math = labelled("code", typed);
}

}  // namespace

std::string take_definitions(std::string& formula) {
  static const std::string definition = tex(R"((?=\\) (?&definition))");
  std::string definitions;
  formula = rewritten(formula, {{definition, [&](const Match& match) {
                                   definitions += (fault_in_structure(match[0]).empty()
                                                       ? respelt(match[0])
                                                       : replace_all(match[0], "%", "\\%")) +
                                                  "\n";
                                   return "";
                                 }}});
  return definitions;
}

void typeset_formulas(Elements& elements, Reading& reading) {
  std::map<std::string, Element*> waiting;  // By their numbers.
  std::string latex = fmt::format("{}{}\n", statement_formula_macros, reading.macros);
  visit_all(elements, [&](Element& math) {
    if (math.tag != "math") return;
    std::string formula = text_of(math);
    latex += take_definitions(formula);
    if (const std::string fault = fault_in_structure(formula); !fault.empty())
      return show_as_typed(math, fault, reading.faults);
    const char* const brackets = math.attribute("display") == "block" ? "[]" : "()";
    latex += fmt::format("{0} \\{1}{2} {4}{4}{4}\\{3}\n\n", waiting.size(), brackets[0],
                         with_stand_ins(with_rows(respelt(formula))), brackets[1], "\\judgeend");
    waiting.emplace(std::to_string(waiting.size()), &math);
  });
  if (waiting.empty()) return;

  const std::string html =
      run_pandoc(latex, {"--from=latex", "--to=html", "--mathml", "--wrap=none"}, reading.engine)
          .text;
  for (Element& paragraph : parse_html(html).children) {
    Elements& parts = paragraph.children;
    if (parts.size() != 2 || parts[1].tag != "math") continue;
    if (const auto math = waiting.extract(std::string(trimmed(parts[0].text))))
      *math.mapped() = finished_mathml(std::move(parts[1]));
  }
  for (const auto& math : waiting)
    show_as_typed(*math.second, "pandoc does not know a command in it, or where one stands",
                  reading.faults);
}

}  // namespace judge
