#include "judge/formats/project/write_statement.h"

#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/writing/statements.h"

namespace judge {
namespace {

// Its pictures, and in LaTeX also the samples that it shows.
void copy_files_named_in(const std::string& text, const Translation& translation,
                         PackageDraft& draft, const fs::path& folder) {
  const auto has = [&](const std::string& part) { return text.find(part) != std::string::npos; };
  for (const auto& [name, file] : files_by_name(translation.file.parent_path())) {
    const bool is_picture = is_listed(extension_of(file), ".png .jpg .jpeg .gif .svg .pdf .asy");
    const std::string stem = fs::path(name).replace_extension();
    if (translation.is_markdown()
            ? !is_picture || !has(file.filename())
            : !has(name + "}") && !(is_picture && (has(stem + "}") || has(stem + ".pdf}"))))
      continue;
    save_file(draft.root / folder / name, open_for_reading(package_file(draft.problem, file)));
    draft.taken_files.insert(file);
  }
}

void write_translation(PackageDraft& draft, const Translation& translation,
                       const fs::path& folder) {
  const std::string stem =
      translation.language == "en" ? "statement" : "statement." + translation.language;
  const fs::path file = folder / (stem + extension_of(translation.file));
  if (has_pdf(translation) && !translation.is_source())
    return draft.write(file, read_file(package_file(draft.problem, translation.pdf)));
  if (!translation.is_source()) throw UsageError("a project's is Markdown, LaTeX or a PDF");

  const std::string text = exported_source(draft, translation, true);
  copy_files_named_in(text, translation, draft, folder);
  // In a project's Markdown, the first heading is the title.
  const bool has_title = !translation.is_markdown() || text.starts_with("---\n") ||
                         (text.starts_with("# ") && text.find("\n# ") == std::string::npos);
  const std::string& title = translation.title.empty() ? draft.problem.title : translation.title;
  draft.write(file, has_title ? text : fmt::format("# {}\n\n{}", printable(title), text));
}

}  // namespace

void write_project_statements(PackageDraft& draft, const fs::path& folder) {
  const Problem& problem = draft.problem;
  const auto copy_below = [&](const fs::path& from, const fs::path& to, const auto& is_wanted) {
    for (const auto& [name, file] : files_by_name(from)) {
      if (!is_wanted(file)) continue;
      save_file(draft.root / to / name, open_for_reading(package_file(problem, file)));
      draft.taken_files.insert(file);
    }
  };
  if (problem.statement.translations.empty() && fs::exists(problem.statement.path))
    draft.warn("the statement is left out: a project's is Markdown, LaTeX or a PDF");
  for (const Translation& translation : problem.statement.translations) {
    try {
      write_translation(draft, translation, folder);
    } catch (const UsageError& error) {
      draft.warn(
          fmt::format("the statement {} is left out: {}", shown(translation.file), error.what()));
    }
  }
  for (const fs::path& entry : problem.statement.attachments) {
    const fs::path copy = folder / "attachments" / entry.filename();
    if (fs::is_directory(entry)) {
      copy_below(entry, copy, [](const fs::path& /*file*/) { return true; });
    } else if (fs::is_regular_file(entry) && !is_backup(entry)) {
      save_file(draft.root / copy, open_for_reading(package_file(problem, entry)));
    }
  }
  if (!problem.statement.sample_folder.empty()) {
    copy_below(problem.statement.sample_folder, folder / "sample", [](const fs::path& file) {
      return extension_of(file) == ".interaction" || extension_of(file) == ".statement";
    });
  }
}

}  // namespace judge
