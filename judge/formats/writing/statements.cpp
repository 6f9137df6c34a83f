#include "judge/formats/writing/statements.h"

#include <unicode/uloc.h>

#include <array>

#include "judge/base/error.h"
#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/formats/common/constants.h"
#include "judge/problem/statement/latex.h"
#include "judge/problem/statement/own_file.h"
#include "judge/problem/statement/tex.h"
#include "judge/problem/statement/tools.h"

namespace judge {
namespace {

// Other systems add the samples themselves. A heading that had only those goes with them.
Elements without_samples(const Elements& all) {
  Elements blocks;
  const auto drop_empty_heading = [&](const std::string& next_tag) {
    if (!blocks.empty() && blocks.back().is_heading() && blocks.back().tag >= next_tag)
      blocks.pop_back();
  };
  for (const Element& block : all) {
    if (block.is_heading() || block.attribute("class") == "footnote")
      drop_empty_heading(block.is_heading() ? block.tag : "");
    if (block.attribute("class") != "sample") blocks.push_back(block);
  }
  drop_empty_heading("");
  return blocks;
}

}  // namespace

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
  std::map<std::string, std::string> names;
  for (Picture picture : statement.pictures) {
    std::string& name = names[picture.name] = picture.name;
    // LaTeX and problemtools take no others.
    const bool is_taken = is_listed(extension_of(name), ".png .jpg");
    if (const std::optional<std::string> missing = missing_typst(); missing && !is_taken) {
      draft.warn(shown(picture.source) +
                 " stays as it is, and other systems may not show it: " + *missing);
    } else if (!is_taken) {
      name = "picture-" + sha256(picture.bytes).substr(0, 12) + ".png";
      picture.bytes = converted_picture(picture.name, picture.bytes, "png", draft.engine);
    }
    draft.write(folder / name, picture.bytes);
  }
  Elements blocks = without_samples(statement.blocks);
  visit_all(blocks, [&](Element& element) {
    if (element.tag == "img") element.attributes["src"] = names.at(element.attribute("src"));
  });
  return blocks;
}

std::string exported_source(PackageDraft& draft, const Translation& translation,
                            bool takes_in_files) {
  std::map<std::string, std::string> values = draft.problem.statement.constants_as_text();
  if (translation.is_markdown())
    return Constants(std::move(values)).substituted(own_text(draft.problem, translation));
  const LatexText latex = gather_latex(draft.problem, translation, takes_in_files);
  draft.taken_files.insert(latex.files.begin(), latex.files.end());
  const auto as_name = [&](const Match& name) {
    return values.contains(name[1]) ? "{{" + name[1] + "}}" : name[0];
  };
  const std::string text =
      rewritten(latex.text, {{tex("(?&verbatim)"), unchanged},
                             {R"(^[ \t]*%\n)", replaced_by("")},  // Where a comment was.
                             {R"(\\constant\{([^{}]*)\})", as_name}});
  return Constants(std::move(values)).substituted(text);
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
