#include "judge/formats/project/write_statement.h"

#include <fmt/format.h>

#include <set>

#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/formats/common/package_files.h"

namespace judge {
namespace {

std::string project_markdown(const Problem& problem, const Translation& translation) {
  std::string text = translation.text
                         ? *translation.text
                         : read_text(package_file(problem, translation.file), mebibyte);
  for (const auto& [name, value] : problem.statement.constants) {
    const auto* const number = std::get_if<Number>(&value);
    const std::string written =
        number != nullptr ? format_number(*number) : std::get<std::string>(value);
    if (text.size() * written.size() > 1024 * mebibyte)
      throw UsageError("its constants make it too large");
    text = replace_all(text, fmt::format("{{{{{}}}}}", name), written);
  }
  // In a project, the first heading is the title.
  const bool has_title = text.starts_with("---\n") ||
                         (text.starts_with("# ") && text.find("\n# ") == std::string::npos);
  const std::string& title = translation.title.empty() ? problem.title : translation.title;
  return has_title ? text : fmt::format("# {}\n\n{}", printable(title), text);
}

}  // namespace

void write_project_statements(PackageDraft& draft, const fs::path& folder) {
  const Problem& problem = draft.problem;
  static const std::set<std::string> pictures{".png", ".jpg", ".jpeg", ".gif", ".svg"};
  const auto copy_below = [&](const fs::path& from, const fs::path& to, const auto& is_wanted) {
    for (const auto& [name, file] : files_by_name(from)) {
      if (!is_wanted(file)) continue;
      save_file(draft.root / to / name, open_for_reading(package_file(problem, file)));
      draft.taken_files.insert(file);
    }
  };
  if (problem.statement.translations.empty() && fs::exists(problem.statement.path))
    draft.warn("the statement is left out: a project's is Markdown");
  for (const Translation& translation : problem.statement.translations) {
    try {
      if (!translation.is_markdown()) throw UsageError("a project's is Markdown");
      const std::string text = project_markdown(problem, translation);
      draft.write(
          folder / (translation.language == "en" ? "statement.md"
                                                 : "statement." + translation.language + ".md"),
          text);
      copy_below(translation.file.parent_path(), folder, [&](const fs::path& file) {
        return pictures.contains(extension_of(file)) &&
               text.find(file.filename()) != std::string::npos;
      });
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
