#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/kattis/write_parts.h"
#include "judge/formats/writing/statements.h"

namespace judge {
namespace {

// The comment is where legacy tools look for a title without markup.
std::string with_plain_title(const std::string& latex, const std::string& title) {
  return fmt::format("%% plainproblemname: {}\n{}", printable(title), latex);
}

// TeX itself will read it, so it need not be LaTeX that judge can read.
std::string cleaned_latex(PackageDraft& draft, const fs::path& file) {
  try {
    return exported_source(draft, {"", file}, false);
  } catch (const UsageError& error) {
    draft.warn(fmt::format("{} keeps its comments and constants: {}", shown(file), error.what()));
    return read_file(file);
  }
}

// It may use any file beside it.
void copy_kattis_latex(PackageDraft& draft, const Translation& translation,
                       const fs::path& folder) {
  const std::string latex = cleaned_latex(draft, translation.file);
  draft.write(folder / ("problem." + translation.language + ".tex"),
              translation.title.empty() ? latex : with_plain_title(latex, translation.title));
  for (const auto& [name, file] : files_by_name(translation.file.parent_path())) {
    if (name.starts_with("problem.") && is_listed(extension_of(file), ".tex .md .pdf .html"))
      continue;
    draft.write(folder / name,
                extension_of(file) == ".tex" ? cleaned_latex(draft, file) : read_file(file));
    draft.taken_files.insert(file);
  }
}

void write_statement_text(PackageDraft& draft, const Statement& statement, const fs::path& folder) {
  const Elements blocks = write_pictures(draft, statement, folder);
  const std::string stem = "problem." + statement.language;
  if (!is_legacy(draft))
    return draft.write(folder / (stem + ".md"), markdown_of(blocks, draft.engine));
  const std::string title = latex_of({{"h1", statement.formatted_title}}, {}, draft.engine);
  draft.write(folder / (stem + ".tex"),
              with_plain_title(fmt::format("\\problemname{{{}}}\n\n{}", trimmed(title),
                                           latex_of(blocks, {}, draft.engine)),
                               statement.title));
}

}  // namespace

std::map<std::string, std::string> write_kattis_statements(PackageDraft& draft) {
  const fs::path folder = is_legacy(draft) ? "problem_statement" : "statement";
  // Such a package's LaTeX is in the format's own dialect already.
  const auto is_ours = [&](const Translation& translation) {
    return extension_of(translation.file) == ".tex" && !draft.problem.origin.workspace &&
           fs::exists(draft.problem.origin.root / "problem.yaml");
  };
  std::map<std::string, std::string> titles;
  for (const auto& [translation, title, text] : statements_of(draft, is_ours)) {
    if (text) {
      write_statement_text(draft, *text, folder);
    } else if (is_ours(translation)) {
      copy_kattis_latex(draft, translation, folder);
    } else if (const std::optional<std::string> pdf = as_pdf(draft, {translation, title})) {
      draft.write(folder / ("problem." + translation.language + ".pdf"), *pdf);
    } else {
      continue;
    }
    titles[translation.language] = title;
  }
  return titles;
}

}  // namespace judge
