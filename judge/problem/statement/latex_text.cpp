#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/problem/statement/latex.h"
#include "judge/problem/statement/own_file.h"
#include "judge/problem/statement/tex.h"

namespace judge {
namespace {

constexpr int max_input_depth = 16;
constexpr std::size_t least_input_bytes = 512;  // So that there can be only so many.

struct LatexGatherer {
  std::string gathered(const std::string& text, const std::string& file, int depth) {
    std::size_t placed = 0;  // The lines of this file that have their places.
    const auto place_through = [&](std::size_t line) {
      while (placed <= line) whole.places.push_back({++placed, file});
    };
    const auto take_in = [&](const Match& command) {
      if (!takes_in_files) return command[0];
      place_through(command.line);
      placed = command.line + (command[0].ends_with('\n') ? 1 : 0);
      return "%\n" + named_file(command, {command.line + 1, file}, depth);
    };
    // The first group is what ends it.
    const auto hide = [&](const Match& hidden) {
      if (hidden[1].empty() || find_match(R"(\A\\iffalse\s*\})", hidden[0]))
        throw UsageError(fmt::format("{}:{}: judge cannot tell where this hidden part ends", file,
                                     hidden.line + 1));
      return as_empty_lines(hidden) + (hidden[1] == "\\else" ? "\\iftrue"
                                       : hidden[1] == "\\fi" ? "{}"
                                                             : "");
    };
    const bool has_preamble = text.find("\\begin{document}") != std::string::npos;
    std::string result = rewritten(
        text,
        {{tex(R"((?&verbatim) | \\[\\%])"), unchanged},
         {R"(%[^\n]*)", replaced_by("%")},
         {R"(\\iffalse\b (?&branch) (\\else\b|\\fi\b)? (?(DEFINE) (?<branch> (?: [^\\%]++ | %[^\n]* | \\newif\s*\\
            | \\if(?!f\b|[a-z]*\{) (?&branch) (?:\\else\b(?&branch))? (?:\\fi\b|\z) | \\(?!else\b|fi\b). )*+ )))",
          hide},
         {R"(\\begin[ ]*\{ (?| comment\} .*? (\\end\{comment\}|\z) | solution\} .*? (\\end\{solution\}|\z) ))",
          hide},
         {R"((\\end\{document\}|\\endinput\b) .*)",
          [&](const Match& end) { return (has_preamble ? end[1] : "") + as_empty_lines(end); }},
         {tex(R"(\\(?: (input|include) | verbatiminput | VerbatimInput | lstinputlisting | inputminted\{\w+\} )
                (?![a-z]) <opt> (?: <arg> | [ ]+([\w./-]+) ) [ ]*\n?)"),
          take_in}});
    if (const auto lines = std::ranges::count(text, '\n'); lines > 0) place_through(lines - 1);
    return result;
  }

  std::string named_file(const Match& command, const SourcePlace& place, int depth) {
    const bool is_latex = !command[1].empty();
    fs::path file = (folder / trimmed(command[3] + command[4])).lexically_normal();
    if (is_latex && file.extension() != ".tex" && !fs::is_regular_file(file)) file += ".tex";
    std::string text;
    try {
      if (find_match("line[ ]*= | range", command[2]))
        throw UsageError("judge shows a whole file or none; put those lines into one of their own");
      text = own_text(problem, file);
      if (depth == max_input_depth ||
          (bytes += std::max(text.size(), least_input_bytes)) > max_statement_bytes)
        throw UsageError(
            fmt::format("it takes in files more than {} deep, or more than {} KiB of them",
                        max_input_depth, max_statement_bytes / kibibyte));
    } catch (const UsageError& error) {
      throw UsageError(StatementFaults{}.placed(error.what(), place));
    }
    whole.files.insert(file);
    if (!text.ends_with('\n')) text += '\n';
    const char* const block =
        text.find("\\end{verbatim}") == std::string::npos ? "verbatim" : "lstlisting";
    return gathered(is_latex ? text : fmt::format("\\begin{{{0}}}\n{1}\\end{{{0}}}\n", block, text),
                    shown(file), depth + 1);
  }

  const Problem& problem;
  fs::path folder;
  bool takes_in_files;
  LatexText whole{};
  std::size_t bytes = 0;
};

}  // namespace

LatexText gather_latex(const Problem& problem, const Translation& translation,
                       bool takes_in_files) {
  LatexGatherer gatherer{problem, translation.file.parent_path(), takes_in_files};
  gatherer.whole.text =
      gatherer.gathered(own_text(problem, translation) + "\n", shown(translation.file), 0);
  return std::move(gatherer.whole);
}

}  // namespace judge
