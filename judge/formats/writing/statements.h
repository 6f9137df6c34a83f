#pragma once

#include "judge/formats/writing/draft.h"
#include "judge/problem/statement/render.h"

// A problem's statements, in the forms that packages take.
namespace judge {

// One translation. Only one in Markdown can be turned into another form.
struct ExportedStatement {
  std::string language;
  std::string title;
  fs::path file;
  std::optional<Statement> text{};
};

// The main one first.
std::vector<ExportedStatement> statements_of(PackageDraft& draft);

// The PDF that it is, or one made of it. If there can be none, a warning says why.
std::optional<std::string> as_pdf(PackageDraft& draft, const ExportedStatement& statement);

// For a format that takes a statement's text. Returns the blocks of its body, which show them.
Elements write_pictures(PackageDraft& draft, const Statement& statement, const fs::path& folder);

// In English and lower case: "italian" for "it".
std::string language_name(const std::string& code);

}  // namespace judge
