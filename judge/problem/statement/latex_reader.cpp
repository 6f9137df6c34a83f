#include <fmt/format.h>

#include <algorithm>

#include "judge/problem/statement/html_reader.h"
#include "judge/problem/statement/latex.h"
#include "judge/problem/statement/tex.h"
#include "judge/problem/statement/tools.h"

namespace judge {
namespace {

constexpr std::string_view statement_macros =
#include "macros.tex.inc"
    ;

// Tells of what pandoc says that it has skipped, unless that only concerns the layout.
void report_remark(const PandocRemark& remark, const SourcePlace& place, Reading& reading) {
  StatementFaults& faults = reading.faults;
  const std::string typed = replace_all(
      head_of(printable_lines(reading.marks.as_typed(trimmed(remark.text))), 3, 60), "\n", " ");
  if (remark.type == "CouldNotLoadIncludeFile")
    return faults.fail(fmt::format("{} cannot be taken in that way; write \\input{{…}}", typed),
                       place);
  // The whole of it must be layout: pandoc skips a number or a group after a command too.
  static const std::string layout = tex(
      R"(\A (?: \[ (?:\w*sep\b[^],]*|[ ,])* \] | \\[/!@-] | \\(?:[hv]skip[ ]*)? (?&length) | (?&length)
      | \\(?: (?:begin|end)group | relax | protect | makeat\w+ | newif | else | fi | hline | \w+rule )
      | \\(?: documentclass | label | index | font\w+ | end | begin(?=\{judge) ) <opt> <arg> ) \s*\z
      (?(DEFINE) (?<length> [\d.-]+ [ ]* (?:cm|mm|in|pt|em|ex) | [\d.]* \\?\w+width )))");
  if (remark.type != "SkippedContent" || find_match(layout, remark.text)) return;
  if (const auto condition = find_match(R"(\A\\if[a-z]*)", typed))
    return faults.fail(
        fmt::format("judge cannot tell what {} hides here; put that into the environment comment",
                    (*condition)[0]),
        place);
  const Match block = find_match(R"(\A\\begin\{([^}]*)\} |)", typed).value_or(Match{});
  faults.warn(block[1].empty() ? typed + " is left out: judge does not know the command"
              : block[1].starts_with("tabular")
                  ? "pandoc cannot read this table, so its cells run together; check its & and \\\\"
              : remark.text.find("\\end") == std::string::npos
                  ? typed + " is unknown, so only its content is shown, as plain text"
                  : "the " + block[1] + " is left out; make it a picture",
              place);
}

// pandoc drops some text without saying so, such as an \author or a cell too many. So this looks
// for words that went in and came out nowhere. Arguments that are names, or that a macro gets, and
// letters with an accent need not come out.
void warn_of_lost_words(const LatexText& marked, const Converted& html, StatementFaults& faults) {
  std::string seen = html.text;
  for (const PandocRemark& remark : html.remarks) seen += remark.text;
  std::set<std::string> macros{"begin",       "end",      "includegraphics",
                               "multicolumn", "multirow", "documentclass"};
  const RewriteRule definition{
      tex(R"((?=\\\w+ \*? [\s{]* \\?(\w*)) (?&definition) | (?&verbatim))"),
      [&](const Match& match) {
        macros.insert(match[1]);
        return "";
      }};
  rewritten(statement_macros, {definition});
  macros.erase("texttt");
  std::map<std::size_t, std::string> lost;
  rewritten(
      marked.text,
      {definition,
       {R"(\\if(?!f\b) .*? \\fi\b)", unchanged},
       {tex(R"(\\([a-zA-Z]+) \*? (?: \[(?&option)\] | \{(?&inside)\} )*)"),
        [&](const Match& command) {
          return macros.contains(command[1]) ? std::optional("") : std::nullopt;
        }},
       {tex(R"(\\(?: ["'`^~=.] | [cvuHrk][ {] ) \{?\w | \\(?:[a-zA-Z]+|.) \*? <opt>)"), unchanged},
       {R"(\p{L}{2,} | \d+)", [&](const Match& word) {
          if (lost.size() < StatementFaults::max_messages &&
              seen.find(word[0]) == std::string::npos)
            lost[word.line] += " " + word[0];
          return "";
        }}});
  for (const auto& [line, words] : lost)
    faults.warn(fmt::format("pandoc has left out text with \"{}\"", head_of(trimmed(words), 1, 60)),
                marked.place_of(line));
}

// Undoes what page/macros.tex has done for the sake of prose, and adds what pandoc leaves undone.
void finish_element(Element& element) {
  if (element.tag == "math") {
    element.attributes["alttext"] =
        rewritten(text_of(element), {{R"(\\textcolor\{typewriter\})", replaced_by("\\texttt")},
                                     {R"(\x{2003})", replaced_by("\\quad ")},
                                     {R"(\x{2005})", replaced_by("\\;")},
                                     {R"(\\.)", unchanged},
                                     {"%", replaced_by("")}});
  }
  if (element.tag == "code") return;
  for (Element& part : element.children)
    part.text = replace_all(replace_all(part.text, "<<", "«"), ">>", "»");
  // An item's own label takes the place of its bullet or its number.
  const auto is_labelled = [](const Element& item) { return text_of(item).starts_with("\u2060"); };
  if (!is_listed(element.tag, "ul ol") || std::ranges::none_of(element.children, is_labelled))
    return;
  int number = 0;
  for (Element& item : element.children) {
    const Element label =
        text_node(element.tag == "ul" || is_labelled(item) ? "• " : fmt::format("{}. ", ++number));
    if (item.children.empty() || item.children[0].tag != "p")
      item.children.insert(item.children.begin(), {"p"});
    if (!is_labelled(item))
      item.children[0].children.insert(item.children[0].children.begin(), label);
  }
  element = {"ul", std::move(element.children), {{"class", "plain"}}};
}

}  // namespace

Elements read_latex(const LatexText& marked, Reading& reading) {
  const auto mark = [&](const Match& key) {
    if (key[1] == "break") return reading.marks.add({"br"});
    return reading.marks.add_text(key[1] == "label"    ? "\u2060"
                                  : key[1].size() == 1 ? key[1]
                                                       : reading.words.at(key[1]));
  };
  const std::string macros = rewritten(statement_macros, {{R"(@(\w+|\S)@)", mark}});
  const std::size_t lines_before = std::ranges::count(macros, '\n');
  const auto place_of = [&](std::size_t line) {
    return line > lines_before ? marked.place_of(line - lines_before - 1) : SourcePlace{};
  };
  Converted html;
  try {
    html = run_pandoc(
        macros + marked.text,
        {"--from=latex", "--to=html", "--mathjax", "--wrap=preserve", "--shift-heading-level-by=1"},
        reading.engine);
  } catch (const PandocError& error) {
    // pandoc notices a missing brace or dollar only much later.
    const auto sign = find_match(
        tex(R"((?: (?&verbatim) | \\. | \{(?&inside)\} | (\$\$?) (?:\\.|(?!\n\n)[^$])+ \1 ) (*SKIP)(*FAIL) | [{}$])"),
        marked.text);
    throw UsageError(sign ? reading.faults.placed("this " + (*sign)[0] + " has no partner",
                                                  marked.place_of(sign->line))
                          : reading.faults.placed(error.what(), place_of(error.line)));
  }
  for (const PandocRemark& remark : html.remarks)
    report_remark(remark, place_of(remark.line), reading);
  warn_of_lost_words(marked, html, reading.faults);
  Elements blocks = read_html(html.text, reading, true);
  visit_all(blocks, finish_element);
  return blocks;
}

}  // namespace judge
