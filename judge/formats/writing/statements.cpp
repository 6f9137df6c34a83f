#include "judge/formats/writing/statements.h"

#include <fmt/format.h>
#include <unicode/uloc.h>

#include <array>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/problem/statement/latex.h"
#include "judge/problem/statement/own_file.h"
#include "judge/problem/statement/tex.h"
#include "judge/problem/statement/tools.h"

namespace judge {

std::vector<ExportedStatement> statements_of(
    PackageDraft& draft, const std::function<bool(const Translation&)>& is_taken_as_it_is) {
  const Problem& problem = draft.problem;
  std::vector<ExportedStatement> statements;
  for (const Translation& translation : problem.statement.translations) {
    ExportedStatement statement{translation, translation.title};
    try {
      own_file(problem, translation.file);
      if (translation.is_source() && !is_taken_as_it_is(translation))
        statement.text = read_statement(problem, draft.suite, translation, draft.engine);
    } catch (const UsageError& error) {
      // Only the user's own statement is theirs to mend.
      if (problem.origin.workspace) throw;
      draft.leave_out(shown(translation.file), error.what());
      if (!has_pdf(translation) || translation.pdf == translation.file) continue;
    }
    if (statement.text) {
      statement.title = statement.text->title;
      for (const std::string& warning : statement.text->warnings) draft.warn(warning);
      draft.taken_files.insert(statement.text->files.begin(), statement.text->files.end());
    }
    if (statement.title.empty()) statement.title = problem.title;
    statements.push_back(std::move(statement));
  }
  if (problem.statement.translations.empty())
    draft.warn("the package has no statement, and needs one");
  return statements;
}

std::optional<std::string> as_pdf(PackageDraft& draft, const ExportedStatement& statement) {
  const Translation& translation = statement.translation;
  if (has_pdf(translation) && is_own_file(draft.problem, translation.pdf)) {
    draft.taken_files.insert(translation.pdf);
    return read_file(translation.pdf);
  }
  if (!statement.text) {
    draft.leave_out(shown(translation.file), "judge makes a PDF only from Markdown or LaTeX");
  } else if (const std::optional<std::string> missing = missing_typst()) {
    draft.leave_out("the statement's PDF", *missing);
  } else {
    return pdf_document(*statement.text, Paper::a4, draft.engine);
  }
  return std::nullopt;
}

Elements write_pictures(PackageDraft& draft, const Statement& statement, const fs::path& folder) {
  for (const Picture& picture : statement.pictures) {
    if (picture.is_png_or_jpeg()) continue;
    if (const std::optional<std::string> missing = missing_typst())
      draft.warn(shown(picture.source) +
                 " stays as it is, and other systems may not show it: " + *missing);
  }
  StatementBody body = body_of(statement, draft.engine);
  for (const auto& [name, bytes] : body.pictures) draft.write(folder / name, bytes);
  return std::move(body.blocks);
}

std::string whole_source(PackageDraft& draft, const Translation& translation) {
  const Problem& problem = draft.problem;
  const LatexText whole = translation.is_markdown() ? LatexText{own_text(problem, translation)}
                                                    : gather_latex(problem, translation);
  draft.taken_files.insert(whole.files.begin(), whole.files.end());
  // Where comments were.
  std::string text = translation.is_markdown()
                         ? whole.text
                         : rewritten(whole.text, {{tex(R"((?&verbatim))"), unchanged},
                                                  {R"(^[ \t]*%\n)", replaced_by("")}});
  for (const auto& [name, written] : problem.statement.constants_as_text()) {
    if (text.size() * written.size() > 1024 * mebibyte)
      throw UsageError("its constants make it too large");
    text = replace_all(text, fmt::format("{{{{{}}}}}", name), written);
    if (!translation.is_markdown())
      text = replace_all(text, fmt::format("\\constant{{{}}}", name), written);
  }
  return text;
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
