#include "judge/problem/statement/markdown.h"

#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/problem/statement/formulas.h"
#include "judge/problem/statement/html_reader.h"
#include "judge/problem/statement/tools.h"

namespace judge {
namespace {

// A character of a formula, which ends neither the paragraph nor at code. \text may have dollars.
const std::string in_formula =
    R"((?: \\text\{ (?:[^${}]|\$[^${}]*\$)* \} | \\. | (?! \n[ \t]*\n | `[^`\n]+` ) . ))";

// Besides marking, this warns of what CommonMark would drop or turn round without a word.
class MarkdownMarker {
 public:
  MarkdownMarker(std::string_view text, SourcePlace start, Reading& reading)
      : text_(text), start_(std::move(start)), reading_(reading) {}

  std::string mark() {
    const auto by = [this](auto method) { return std::bind_front(method, this); };
    using Self = MarkdownMarker;
    return rewritten(
        text_,
        {{R"((?:\A|^[ \t]*\n) (?=(\S?)))", by(&Self::start_block)},
         {R"((?:\A|^[ \t]*\n) (?: (?:[ ]{4}|\t) [^\n]* \n? )+ (?<!\n))", by(&Self::indented_code)},
         {R"(^[ ]{0,3} (?: [-+*] | \d+[.)] | (\[\^[^]\n]+\]): ) [ ])", by(&Self::start_item)},
         {R"(^([ \t>]* (?:(?:[-+*]|\d+[.)])[ ]+)? (`{3,}|~{3,}) [ ]* ([^\n`]*) \n) (.*?) (^[ \t>]*\2[`~]*[ ]*$|\z))",
          by(&Self::fenced_code)},
         {R"((`++) (?: (?!\n[ \t]*\n) . )+? (?<!`) \1 (?!`) | :// [^\s)<>"`]*)", by(&Self::code)},
         // An empty line in the place of a comment would end a table or a paragraph.
         {R"((^)?<!-- (*COMMIT) .*? --> (?(1)\n?))", replaced_by("")},
         {"<!--", by(&Self::open_comment)},
         {R"((\${1,3}+) ()" + in_formula + R"(+?) \1 (?=(\d?)))", by(&Self::dollars)},
         {R"((\\\() (?: ()" + in_formula + R"(*?) \\\) |)" + in_formula + "*+ (*SKIP)(*FAIL))",
          by(&Self::math)},
         // "a\[i\]" is Markdown's way to write brackets, so a formula in those must stand apart.
         {R"((\\\[) (?: (?=\s) | (?<=^..) (?=[^]\n]* (?:[=^]|\\[a-z]) [^\n]*\\\]$) ) ()" +
              in_formula + R"(*?) \\\])",
          by(&Self::math)},
         {R"((?<!\d) \$++ (?!\d))", by(&Self::stray_dollar)},
         {R"(\\[\\$`<{|*] | `++ | \$++ | \][(:][ ]*< | <[\w.+-]+[:@] )", unchanged},
         {R"(< (?= (/?) ([a-zA-Z][a-zA-Z0-9]*) ( (?:\s(?:="[^"]*"|[^<>])*?)? /? ) > | ))",
          by(&Self::tag)},
         {R"(^(?=[^\n]*\|) [ >:|-]* - [ :|-]* $)", by(&Self::table_rule)},
         {R"((?<=\S) [ ]* \| (?![ ]*$))", by(&Self::table_bar)},
         {R"((?<=(.)|\A) (\*++) (?=(.?)))", by(&Self::asterisks)},
         reading_.names.rule(Context::prose,
                             [this](std::size_t line) { return start_.below(line); })});
  }

 private:
  using Context = Names::Context;
  using Rewrite = std::optional<std::string>;

  Rewrite warn(const Match& match, const std::string& message) {
    reading_.faults.warn(message, start_.below(match.line));
    return std::nullopt;
  }

  Rewrite start_block(const Match& match) {
    is_in_list_ &= match[1].empty();
    columns_ = 0;
    open_emphasis_.clear();
    return std::nullopt;
  }

  Rewrite start_item(const Match& match) {
    is_in_list_ = true;
    if (match[1].empty()) return std::nullopt;
    if (text_.find("\n" + match[0], match.start) != std::string::npos)
      warn(match, "this footnote is defined twice");
    if (text_.find(match[1]) != text_.rfind(match[1])) return std::nullopt;
    return warn(match,
                fmt::format("nothing refers to the footnote {}, so it is left out", match[1]));
  }

  // A bar would end a table's cell. Markdown has "\|" for that, which pandoc reads.
  Rewrite code(const Match& match) {
    return rewritten(
        reading_.names.filled(match[0], Context::code, start_.below(match.line)),
        {{R"((?<!\\)\|)", [&](const Match& bar) { return reading_.marks.add_text(bar[0]); }}});
  }

  Rewrite indented_code(const Match& match) { return is_in_list_ ? std::nullopt : code(match); }

  Rewrite fenced_code(const Match& match) {
    if (trimmed(match[3]) != "format") return code(match);
    MarkdownMarker inner(match[4], start_.below(match.line + 1), reading_);
    inner.is_in_list_ = true;
    return match[1] + inner.mark() + match[5];
  }

  Rewrite open_comment(const Match& match) {
    throw UsageError(
        reading_.faults.placed("this comment has no \"-->\" to end it", start_.below(match.line)));
  }

  // Two dollars display a formula. Three are how Codeforces writes one.
  Rewrite dollars(const Match& match) {
    // As in "$5 and $10", or "5$ or so".
    const std::string around =
        std::string(match.start > 0 && std::isdigit(text_[match.start - 1] & 127) != 0 ? "0" : "") +
        match[0] + match[3];
    if (find_match(R"(\A (?!.*[\\^_=]) (?: \d?\$\d .* (?:[ ]\$|\$\d) | \d\$[ ,.] .* ) \z)", around))
      return std::nullopt;
    return math(match);
  }

  Rewrite stray_dollar(const Match& match) {
    return warn(match, "this $ starts no formula; write \\$ for a dollar sign");
  }

  Rewrite math(const Match& match) {
    const SourcePlace place = start_.below(match.line);
    const bool is_in_quote = text_[text_.rfind('\n', match.start) + 1] == '>';
    std::string tex = rewritten(
        match[2], {{is_in_quote ? "<!--.*?--> | ^(?<=\\n)>" : "<!--.*?-->", replaced_by("")}});
    tex = reading_.marks.as_tex(reading_.names.filled(tex, Context::formula, place));
    if (find_match(R"(\s%)", tex))
      warn(match, "a % in a formula is shown; write \\%, or a comment in <!-- -->");
    reading_.macros += take_definitions(tex);
    Element element = formula(tex, match[1] == "$$" || match[1] == "\\[");
    element.attributes.insert({{"typed", match[0]}, {"line", std::to_string(place.line)}});
    return trimmed(tex).empty() ? "" : reading_.marks.add(std::move(element));
  }

  // CommonMark sees a tag in "if a<b and c>d", and in "Print <s>."
  Rewrite tag(const Match& match) {
    const std::string name = lower_case(match[2]);
    if (name.empty() ||
        (name.size() == 1 && find_match(R"((?i) \A (?! .*= | \s*(hidden|/|)\s*\z ))", match[3])))
      return reading_.marks.add_text("<");
    if (find_match("(?i) hidden | none", match[3]) &&
        is_listed(name, "p span a b i u s em strong font small") &&
        text_.find("\n\n", match.start) < lower_.find("</" + name, match.start))
      reading_.faults.fail("this hides only one paragraph; use <div hidden>",
                           start_.below(match.line));
    if (!match[1].empty() || match[3].ends_with('/') ||
        is_listed(name,
                  "html head body div center p br hr img link meta embed ul ol li dt dd table "
                  "colgroup col thead tbody tfoot tr th td") ||
        lower_.find("</" + name + ">", match.start) <
            (name.size() == 1 ? lower_.find("<" + name + ">", match.start + 1) : std::string::npos))
      return std::nullopt;
    warn(match,
         fmt::format("<{}> is no tag with an end, and is shown as text; put code in `backquotes`",
                     name));
    return reading_.marks.add_text("<");
  }

  Rewrite table_rule(const Match& match) {
    columns_ = words_of(rewritten(match[0], {{"[^-]", replaced_by(" ")}})).size();
    return match[0];
  }

  Rewrite table_bar(const Match& match) {
    if (++bars_[match.line] == columns_)
      warn(match, fmt::format("a table with {} has a row with more, which are left out",
                              count_of(columns_, "column")));
    return match[0];
  }

  // With punctuation on their inner side they count only if no letter is on the outer one, and
  // Chinese or Japanese has no space there.
  Rewrite asterisks(const Match& match) {
    if (trimmed(match[1] + match[3]).empty()) return match[0];
    const bool closes = open_emphasis_.erase(match[2]) > 0;
    if (!closes) open_emphasis_.insert(match[2]);
    const std::string inner_and_outer = closes ? match[1] + match[3] : match[3] + match[1];
    if (inner_and_outer.size() > 3 && find_match(R"(\p{P} [\p{L}\p{N}$])", inner_and_outer))
      warn(match,
           "Markdown takes no * for emphasis between punctuation and a letter; move the "
           "punctuation out of it, or write <b>…</b>");
    return match[0];
  }

  std::string_view text_;
  std::string lower_ = lower_case(text_);
  SourcePlace start_;
  Reading& reading_;
  bool is_in_list_ = false;                  // Then what is indented is no code.
  std::size_t columns_ = 0;                  // Of the table that this line is in.
  std::map<std::size_t, std::size_t> bars_;  // Between cells, by line.
  std::set<std::string> open_emphasis_;
};

}  // namespace

std::string marked_markdown(std::string_view markdown, const SourcePlace& start, Reading& reading) {
  return MarkdownMarker(markdown, start, reading).mark();
}

Elements read_markdown(const std::string& marked, Reading& reading) {
  const std::string format = "--from=commonmark+pipe_tables+strikeout+footnotes+autolink_bare_uris";
  return read_html(
      run_pandoc(marked, {format, "--to=html", "--wrap=preserve"}, reading.engine).text, reading,
      false);
}

}  // namespace judge
