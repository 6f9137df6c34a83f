#pragma once

#include "judge/formats/writing/draft.h"
#include "judge/problem/statement/exported.h"
#include "judge/problem/statement/render.h"

// A problem's statements, in the forms that packages take.
namespace judge {

struct ExportedStatement {
  const Translation& translation;
  std::string title;
  std::optional<Statement> text{};  // If it was read, and so can be turned into another form.
};

// The main one first. One that the format takes as it is needs no reading, and so no pandoc.
std::vector<ExportedStatement> statements_of(
    PackageDraft& draft, const std::function<bool(const Translation&)>& is_taken_as_it_is);

inline bool has_pdf(const Translation& translation) { return !translation.pdf.empty(); }

// Its authors' PDF, or one made of it. If there can be none, a warning says why.
std::optional<std::string> as_pdf(PackageDraft& draft, const ExportedStatement& statement);

// For a format that takes a statement's text. Returns the blocks of its body, which show them.
Elements write_pictures(PackageDraft& draft, const Statement& statement, const fs::path& folder);

// For a format in the same markup: its text with the package's constants filled in. LaTeX loses
// what is hidden in it, and may take in the files that it names.
std::string exported_source(PackageDraft& draft, const Translation& translation,
                            bool takes_in_files);

// In English and lower case: "italian" for "it".
std::string language_name(const std::string& code);

}  // namespace judge
