#include "judge/formats/polygon/read_statements.h"

#include <fmt/format.h>

#include "judge/formats/common/package_files.h"
#include "judge/formats/common/translations.h"

namespace judge {
namespace {

// The LaTeX that takes in a folder's sections, in the order of Polygon's own template. Its files
// example.01 and so on are what the authors want shown, which may differ from the tests.
std::string joined_sections(const fs::path& folder) {
  std::string latex;
  const auto add = [&](const char* name, const char* heading) {
    if (fs::exists(folder / name)) latex += fmt::format("{}\\input{{{}}}\n\n", heading, name);
  };
  add("legend.tex", "");
  add("input.tex", "\\InputFile\n");
  add("output.tex", "\\OutputFile\n");
  add("interaction.tex", "\\Interaction\n");
  add("scoring.tex", "\\Scoring\n");
  std::string samples;
  int count = 0;
  while (fs::exists(folder / fmt::format("example.{:02}", count + 1)))
    samples += fmt::format("\\exmpfile{{example.{0:02}}}{{example.{0:02}.a}}\n", ++count);
  if (count > 0) latex += (count == 1 ? "\\Example\n" : "\\Examples\n") + samples + "\n";
  add("notes.tex", "\\Note\n");
  return latex;
}

// `name` is Polygon's for the language, such as "english".
std::optional<Translation> translation_in(const std::string& name, const ConfigNode& xml,
                                          const Problem& problem) {
  const std::optional<std::string> language = language_code(name);
  if (!language) return std::nullopt;
  Translation translation{*language, ""};
  for (const ConfigNode& statement : xml["statements"]["statement"].as_list()) {
    const std::optional<fs::path> file = find_in_package(problem, statement["path"].text());
    if (!file || statement["language"].text() != name) continue;
    if (extension_of(*file) == ".pdf") translation.pdf = *file;
    if (!translation.is_source() && (translation.file.empty() || extension_of(*file) != ".html"))
      translation.file = *file;
  }
  if (const auto legend = find_in_package(problem, "statement-sections/" + name + "/legend.tex")) {
    translation.file = *legend;
    translation.text = joined_sections(legend->parent_path());
  }
  return translation.file.empty() ? std::nullopt : std::optional(translation);
}

}  // namespace

void read_polygon_statements(const ConfigNode& xml, Problem& problem) {
  Presentation& texts = problem.statement;
  for (const ConfigNode& file : xml["files"]["attachments"]["file"].as_list())
    texts.attachments.push_back((problem.origin.root / file["path"].text()).lexically_normal());
  std::map<std::string, std::string> titles;
  for (const ConfigNode& name : xml["names"]["name"].as_list()) {
    titles[name["language"].text()] = name["value"].text();
    if (problem.title.empty() || name["language"].text() == "english")
      problem.title = name["value"].text();
  }
  for (const ConfigNode& statement : xml["statements"]["statement"].as_list())
    titles.try_emplace(statement["language"].text());
  for (const auto& [name, title] : titles) {
    std::optional<Translation> translation = translation_in(name, xml, problem);
    if (!translation) continue;
    translation->title = title;
    texts.translations.insert(
        name == "english" ? texts.translations.begin() : texts.translations.end(), *translation);
  }
  if (!texts.translations.empty()) texts.path = texts.translations.front().file;
}

}  // namespace judge
