#include "judge/formats/common/translations.h"

#include <unistd.h>

#include <algorithm>
#include <cctype>

#include "judge/base/text.h"

namespace judge {
namespace {

// None if the file is no statement, and empty if its name has no language.
std::optional<std::string> language_in_name(const fs::path& file, const Problem& problem) {
  const std::string stem = lower_case(file.stem().native());
  for (const std::string& base :
       words_of(problem.origin.workspace ? "statement" : "statement problem testo task index")) {
    if (stem == base) return base == "testo" ? "it" : "";
    if (stem.starts_with(base) && std::ispunct(static_cast<unsigned char>(stem[base.size()])) != 0)
      return language_code(stem.substr(base.size() + 1));
  }
  if (file == problem.statement.path) return "";
  return file.parent_path() == problem.statement.path ? language_code(stem) : std::nullopt;
}

}  // namespace

std::optional<std::string> language_code(const std::string& name) {
  static const std::map<std::string, std::string> codes{
      {"arabic", "ar"},  {"chinese", "zh"}, {"english", "en"},    {"french", "fr"},
      {"german", "de"},  {"italian", "it"}, {"japanese", "ja"},   {"korean", "ko"},
      {"persian", "fa"}, {"polish", "pl"},  {"portuguese", "pt"}, {"russian", "ru"},
      {"spanish", "es"}, {"swedish", "sv"}, {"ukrainian", "uk"},  {"ckb", "ckb"},
      {"fil", "fil"}};
  std::string code = replace_all(lower_case(name), "_", "-");
  if (codes.contains(code)) return codes.at(code);
  const bool has_region = (code.size() == 5 || code.size() == 7) && code[2] == '-';
  const auto letters = std::ranges::count_if(code, [](char c) { return c >= 'a' && c <= 'z'; });
  if (has_region ? letters + 1 != std::ssize(code) : letters != 2 || code.size() != 2)
    return std::nullopt;
  // A region is in capitals, and a script such as Hant starts with one.
  for (std::size_t i = 3; has_region && i < (code.size() == 5 ? 5 : 4); ++i)
    code[i] = static_cast<char>(std::toupper(code[i]));
  return code;
}

void find_translations(Problem& problem) {
  std::error_code unreadable;
  const fs::path folder = fs::is_directory(problem.statement.path, unreadable)
                              ? problem.statement.path
                              : problem.statement.path.parent_path();
  if (access(folder.c_str(), R_OK | X_OK) != 0) return;
  const std::vector<fs::path> files = list_folder(folder);
  std::vector<Translation>& found = problem.statement.translations;
  for (const std::string type : {".md", ".tex", ".pdf", ".html"}) {
    for (const fs::path& file : files) {
      if (extension_of(file) != type) continue;
      const std::optional<std::string> named = language_in_name(file, problem);
      if (!named) {
        if (problem.origin.workspace && type == ".md" && file.stem().stem() == "statement")
          problem.remarks.warnings.push_back(
              shown(file) +
              " is not used: a translation is named like statement.it.md or statement.pt-BR.md");
        continue;
      }
      const std::string language = named->empty() ? "en" : *named;
      if (type == ".md" || std::ranges::count(found, language, &Translation::language) == 0)
        found.push_back({language, file});
    }
  }
  std::ranges::stable_sort(found, {}, [](const Translation& each) {
    return std::pair(!each.is_markdown(), each.language != "en");
  });
  if (found.empty()) return;
  if (!problem.origin.workspace || found.front().language == "en")
    found.front().title = problem.title;
  if (problem.origin.workspace && found.front().is_markdown())
    problem.statement.path = found.front().file;
}

}  // namespace judge
