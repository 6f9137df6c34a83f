#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/formats/kattis/write_parts.h"
#include "judge/formats/writing/statements.h"
#include "judge/problem/statement/latex.h"
#include "judge/problem/statement/markdown_writer.h"

namespace judge {
namespace {

// A Kattis package's LaTeX is in the format's own dialect, and uses the files beside it.
bool copy_kattis_latex(PackageDraft& draft, const ExportedStatement& statement,
                       const fs::path& folder) {
  if (extension_of(statement.file) != ".tex" ||
      !fs::exists(draft.problem.origin.root / "problem.yaml"))
    return false;
  const fs::path from = statement.file.parent_path();
  for (const fs::path& file : list_files_below(from)) {
    const bool is_statement = file.filename().native().starts_with("problem.") &&
                              is_listed(extension_of(file), ".tex .md .pdf .html");
    if (is_statement || !fs::is_regular_file(file)) continue;
    draft.write(folder / file.lexically_relative(from), read_file(file));
    draft.taken_files.insert(file);
  }
  const std::string text = read_file(statement.file);
  if (text.find("\\constant{") != std::string::npos)
    draft.warn(shown(statement.file) + " uses \\constant, and the package has no constants");
  draft.write(folder / ("problem." + statement.language + ".tex"), text);
  return true;
}

void write_statement_text(PackageDraft& draft, const Statement& statement, const fs::path& folder) {
  const Elements blocks = write_pictures(draft, statement, folder);
  const std::string stem = "problem." + statement.language;
  if (!is_legacy(draft)) return draft.write(folder / (stem + ".md"), markdown_of(blocks));
  draft.write(folder / (stem + ".tex"),
              fmt::format("\\problemname{{{}}}\n%% plainproblemname: {}\n\n{}",
                          latex_of_inlines(statement.formatted_title), printable(statement.title),
                          latex_of(blocks, {})));
}

}  // namespace

std::map<std::string, std::string> write_kattis_statements(PackageDraft& draft) {
  const fs::path folder = is_legacy(draft) ? "problem_statement" : "statement";
  std::map<std::string, std::string> titles;
  for (const ExportedStatement& statement : statements_of(draft)) {
    if (statement.text) {
      write_statement_text(draft, *statement.text, folder);
    } else if (extension_of(statement.file) == ".pdf") {
      draft.write(folder / ("problem." + statement.language + ".pdf"), read_file(statement.file));
    } else if (!copy_kattis_latex(draft, statement, folder)) {
      draft.leave_out(shown(statement.file), "judge converts only Markdown");
      continue;
    }
    titles[statement.language] = statement.title;
  }
  return titles;
}

}  // namespace judge
