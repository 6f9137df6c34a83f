#include <fmt/format.h>

#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/formats/kattis/export_draft.h"
#include "judge/formats/kattis/latex.h"

namespace judge {
namespace {

// The judging system prints the title itself.
std::string without_title(std::string_view markdown) {
  markdown = trimmed(markdown);
  if (markdown.starts_with("# ")) {
    markdown.remove_prefix(std::min(markdown.size(), markdown.find('\n')));
  }
  return std::string(trimmed(markdown)) + "\n";
}

void copy_pictures(const fs::path& from, const fs::path& to) {
  static const std::set<std::string> endings{".png", ".jpg", ".jpeg", ".svg"};
  for (const fs::path& file : list_folder(from)) {
    if (endings.contains(extension_of(file)))
      save_file(to / file.filename(), open_for_reading(file));
  }
}

}  // namespace

void write_statement(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  if (!fs::exists(problem.statement)) draft.refuse("a package needs a statement, and it has none");
  const std::string markdown = without_title(read_text(problem.statement, mebibyte));
  if (!draft.is_legacy()) {
    write_file(draft.root / "statement/problem.en.md", markdown);
    copy_pictures(problem.statement.parent_path(), draft.root / "statement");
    return;
  }
  const std::string& title = problem.title.empty() ? problem.id : problem.title;
  write_file(draft.root / "problem_statement/problem.en.tex",
             fmt::format("\\problemname{{{}}}\n%% plainproblemname: {}\n\n{}", latex_escaped(title),
                         printable(title), latex_from_markdown(markdown)));
  if (markdown.find("![") != std::string::npos) {
    draft.warnings.emplace_back("pictures are not carried into the LaTeX statement");
  }
}

}  // namespace judge
