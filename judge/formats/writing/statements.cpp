#include "judge/formats/writing/statements.h"

#include <unicode/uloc.h>

#include <array>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/problem/statement/own_file.h"

namespace judge {

std::vector<ExportedStatement> statements_of(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  std::vector<ExportedStatement> statements;
  for (const Translation& translation : problem.statement.translations) {
    ExportedStatement statement{translation.language, translation.title, translation.file};
    try {
      own_file(problem, translation.file);
      if (translation.is_markdown())
        statement.text = read_statement(problem, draft.suite, translation);
    } catch (const UsageError& error) {
      // Only the user's own statement is theirs to mend.
      if (problem.origin.workspace) throw;
      draft.leave_out(shown(translation.file), error.what());
      continue;
    }
    if (statement.text) {
      statement.title = statement.text->title;
      for (const std::string& warning : statement.text->warnings) draft.warn(warning);
      for (const Picture& picture : statement.text->pictures)
        draft.taken_files.insert(picture.source);
    }
    if (statement.title.empty()) statement.title = problem.title;
    statements.push_back(std::move(statement));
  }
  if (problem.statement.translations.empty())
    draft.warn("the package has no statement, and needs one");
  return statements;
}

std::optional<std::string> as_pdf(PackageDraft& draft, const ExportedStatement& statement) {
  if (extension_of(statement.file) == ".pdf") return read_file(statement.file);
  if (!statement.text) {
    draft.leave_out(shown(statement.file), "judge makes a PDF only from Markdown");
  } else if (const std::optional<std::string> missing = missing_typesetter()) {
    draft.leave_out("the statement's PDF", *missing);
  } else {
    return pdf_document(*statement.text, Paper::a4, draft.engine);
  }
  return std::nullopt;
}

Elements write_pictures(PackageDraft& draft, const Statement& statement, const fs::path& folder) {
  for (const Picture& picture : statement.pictures) {
    if (picture.is_png_or_jpeg()) continue;
    if (const std::optional<std::string> missing = missing_typesetter())
      draft.warn(shown(picture.source) +
                 " stays as it is, and other systems may not show it: " + *missing);
  }
  StatementBody body = body_of(statement, draft.engine);
  for (const auto& [name, bytes] : body.pictures) draft.write(folder / name, bytes);
  return std::move(body.blocks);
}

std::string language_name(const std::string& code) {
  std::array<char16_t, 100> name{};
  UErrorCode status = U_ZERO_ERROR;
  uloc_getDisplayLanguage(code.c_str(), "en", name.data(), name.size() - 1, &status);
  std::string letters;
  for (const char16_t letter : name) {
    if (letter > ' ' && letter < 128) letters += static_cast<char>(letter);
  }
  return lower_case(letters.empty() ? code : letters);
}

}  // namespace judge
