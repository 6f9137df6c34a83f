#include "judge/problem/statement/latex.h"

#include <fmt/format.h>

#include "judge/problem/statement/own_file.h"
#include "judge/problem/statement/tex.h"

namespace judge {
namespace {

// Rewrites what pandoc would lose, and what a macro cannot do.
class LatexMarker {
 public:
  LatexMarker(LatexText source, Reading& reading) : marked_{std::move(source)}, reading_(reading) {}

  MarkedLatex mark() {
    const auto by = [this](auto method) { return std::bind_front(method, this); };
    const auto warning = [this](const char* message) {
      return [=, this](const Match& match) { return warn(match, message); };
    };
    using Self = LatexMarker;
    const std::string share = R"(([\d.]*) [ ]* \\(?:text|line|column)width)";
    std::string& text = marked_.source.text;
    text = rewritten(
        text,
        {{tex(R"((?=(\\verb\*? | (?&inline))?) (?&verbatim))"), by(&Self::verbatim)},
         {tex(R"(\\(?:makecell|shortstack) <opt> (?=<arg>))"), by(&Self::start_cell)},
         {R"(\\\\ (?: \s* \[ [\d.-]+ [ ]* (?:[a-z]{2}|\\\w+) \] )?)", by(&Self::line_end)},
         // pandoc would take the text's own bracket for an option, and drop it.
         {R"((?<=\\\\|\\hline|\\par|\\toprule|\\midrule) (\s*) \[)",
          [](const Match& gap) { return gap[1] + "{[}"; }},
         reading_.names.rule(Context::latex,
                             [&](std::size_t line) { return marked_.source.place_of(line); }),
         {R"(\\constant [ ]*\{[ ]* ([^{}]*?) [ ]*\} | \\(nextsample|remainingsamples)\b)",
          by(&Self::name)},
         {tex(R"(\\exmp(file)? [%\s]* <arg> [%\s]* <arg>)"), by(&Self::sample)},
         // In code, a dash that was typed must be told from one that TeX has made of "--".
         {"[–—‘’]", [&](const Match& sign) { return reading_.marks.add_text(sign[0]); }},
         {R"(\\(begin|end)\{ (?:wrap)? (figure|table) \*? \})", by(&Self::start_float)},
         {tex(R"(\\caption\b (\*?) <opt>)"), by(&Self::caption)},
         {R"(\\label\{([^}]*)\})", by(&Self::label)},
         {R"(\\(begin\{sub)? (?:figure|(?:begin|end)\{(?:minipage|subfigure))\} (?:\[\w\])? (?:\{)" +
              share + ")?",
          by(&Self::start_box)},
         {R"(\\includegraphics [ ]*\[ [^]]*? \b(?:trim|viewport|angle|page)\b)",
          warning("the picture is shown whole and upright")},
         {R"(\\includegraphics() [ ]*\[ [^]]*? width[ ]*=[ ]*)" + share + R"([^]]* \])",
          by(&Self::picture)},
         {R"(\\labelenum | \\begin\{enumerate\} [ ]*\[ (?! (?: \(?[1aAiI][.)]? | \w*sep\b[^],]* | [ ,] )* \] ))",
          warning("a list is numbered 1, 2, 3 whatever this says; write \\item[…] for each")},
         {R"(\\begin\{(?:equation|align|gather|eqnarray)\})",
          warning("equations get no numbers; write \\tag{1}")},
         // To TeX a comment takes its line's end along, but not to pandoc.
         {R"((?<=[^]\s\\}]) %\n [ ]* (?=[\p{L}\d]))", replaced_by("\\judgejoin{\n}")},
         {R"(\\item[ ]* (?=\[))", replaced_by("\\judgeitem")},
         {R"((?<=\\[hv]space) \* | (?<![$\\]) \$\$ (?=\$[^$]))",
          replaced_by("")},  // Codeforces has $$$x$$$.
         // "\bf{x}" is meant for x alone, whatever TeX makes of it.
         {R"((?<!\{) \\(?=(?:bf|it|tt)\{))", replaced_by("\\text")}});
    const auto number = [&](const Match& ref) {
      return numbers_.contains(ref[1]) ? numbers_[ref[1]] : ref[0];
    };
    text = rewritten(text, {{tex(R"(\\ref\{([^}]*)\} | (?&verbatim))"), number}});
    return std::move(marked_);
  }

 private:
  using Context = Names::Context;
  using Rewrite = std::optional<std::string>;

  SourcePlace place(const Match& match) const { return marked_.source.place_of(match.line); }

  Rewrite warn(const Match& match, const std::string& message) {
    reading_.faults.warn(message, place(match));
    return std::nullopt;
  }

  Rewrite verbatim(const Match& match) {
    const std::string typed = reading_.names.filled(match[0], Context::code, place(match));
    const std::size_t start = match[1].size() + 1;
    if (!match[1].empty())
      return reading_.marks.add(labelled("code", typed.substr(start, typed.size() - start - 1)));
    if (find_match(R"(\A[^\n]* \[ [^\n]* (?:caption|title)[ ]*=)", typed))
      warn(match, "this caption is left out");
    return rewritten(typed,
                     {{R"((?<=\A\\begin\{) alltt | alltt (?=\}\z))", replaced_by("verbatim")}});
  }

  Rewrite start_cell(const Match& match) {
    cell_end_ = match.start + match[0].size() + match[2].size();
    return "";
  }

  Rewrite line_end(const Match& match) const {
    return match.start < cell_end_ ? "\\newline " : match[0];
  }

  Rewrite name(const Match& match) {
    return reading_.names.value_of(match[1] + match[2], Context::latex, place(match));
  }

  Rewrite sample(const Match& match) {
    const auto file = [&](std::size_t group) {
      return *marked_.source.files
                  .insert(own_file(reading_.problem,
                                   (reading_.folder / trimmed(match[group])).lexically_normal()))
                  .first;
    };
    SampleFiles sample{std::to_string(marked_.samples.size() + 1)};
    if (match[1].empty()) {
      sample.typed = {typed_sample(match[2], match), typed_sample(match[3], match)};
    } else if (sample.input = file(2), sample.output = file(3);
               !fs::exists(sample.input) || !fs::exists(sample.output)) {
      warn(match, "this sample is left out, since a file of it is missing");
      return as_empty_lines(match);
    }
    marked_.samples.push_back(sample);
    return as_empty_lines(match) +
           reading_.names.value_of("sample " + sample.name, Context::latex, place(match));
  }

  std::string typed_sample(const std::string& argument, const Match& sample) {
    return rewritten(
        argument, {{R"(\\begin\{verbatim\}\n (.*) \\end\{verbatim\} | \\([_%\#&${}]))",
                    [](const Match& part) { return part[1] + part[2]; }},
                   {R"(\A[ ]*\n? | %\n[ ]* | \{\})", replaced_by("")},
                   {R"([\\~])", [&](const Match& /*sign*/) {
                      return warn(sample, "this sample is shown as it was typed, with its LaTeX");
                    }}});
  }

  Rewrite start_float(const Match& match) {
    floating_ = match[1] == "begin" ? match[2] : "figure";
    number_.clear();
    counts_["sub"] = 0;
    return std::nullopt;
  }

  Rewrite caption(const Match& match) {
    if (!match[1].empty()) return "\\judgelegend{}";
    if (is_in_subfigure_)
      return fmt::format("\\judgelegend{{({:c}) }}", 'a' + counts_["sub"]++ % 26);
    number_ = std::to_string(++counts_[floating_]);
    return "\\judgelegend{" +
           reading_.marks.add_text(reading_.words.at(floating_) + " " + number_ + ": ") + "}";
  }

  Rewrite label(const Match& match) {
    if (!number_.empty()) numbers_[match[1]] = number_;
    return std::nullopt;
  }

  static double share_in(const Match& match) {
    return match[2].empty() ? 1 : std::strtod(match[2].c_str(), nullptr);
  }

  Rewrite start_box(const Match& match) {
    is_in_subfigure_ = !match[1].empty();
    box_share_ = share_in(match);
    return std::nullopt;
  }

  Rewrite picture(const Match& match) const {
    return fmt::format("\\includegraphics[width={:.2f}\\textwidth]", share_in(match) * box_share_);
  }

  MarkedLatex marked_;
  Reading& reading_;
  std::string floating_ = "figure";  // Or "table": what a caption here belongs to.
  std::map<std::string, int> counts_;
  std::string number_;                          // Of the last caption, while its float is open.
  std::map<std::string, std::string> numbers_;  // By label.
  std::size_t cell_end_ = 0;                    // Before it, \\ ends no row.
  bool is_in_subfigure_ = false;
  double box_share_ = 1;  // Of the page's width.
};

}  // namespace

MarkedLatex marked_latex(LatexText source, Reading& reading) {
  return LatexMarker(std::move(source), reading).mark();
}

}  // namespace judge
