#include "judge/formats/common/translations.h"

#include <unistd.h>

#include <algorithm>
#include <cctype>

#include "judge/base/text.h"

namespace judge {
namespace {

// None if the file is no statement.
std::optional<std::string> language_in_name(const fs::path& file, const fs::path& place,
                                            const StatementStems& stems) {
  const std::string stem = lower_case(file.stem().native());
  for (const auto& [base, language] : stems) {
    if (stem == base) return language;
    if (stem.starts_with(base) && std::ispunct(static_cast<unsigned char>(stem[base.size()])) != 0)
      return language_code(stem.substr(base.size() + 1));
  }
  if (file == place) return "en";
  return file.parent_path() == place ? language_code(stem) : std::nullopt;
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

std::vector<Translation> translations_at(const fs::path& place, const StatementStems& stems) {
  std::error_code unreadable;
  const fs::path folder = fs::is_directory(place, unreadable) ? place : place.parent_path();
  if (access(folder.c_str(), R_OK | X_OK) != 0) return {};
  const std::vector<fs::path> files = list_folder(folder);
  std::vector<Translation> found;
  for (const std::string type : {".md", ".tex", ".pdf", ".html"}) {
    for (const fs::path& file : files) {
      if (extension_of(file) != type) continue;
      const std::optional<std::string> language = language_in_name(file, place, stems);
      if (!language) continue;
      auto known = std::ranges::find(found, *language, &Translation::language);
      if (type == ".md" || known == found.end())
        known = found.insert(found.end(), {*language, file});
      if (type == ".pdf" && !known->is_markdown() && known->pdf.empty()) known->pdf = file;
    }
  }
  std::ranges::stable_sort(found, {}, [](const Translation& each) {
    return std::pair(!each.is_source(), each.language != "en");
  });
  return found;
}

void find_translations(Problem& problem, StatementStems stems) {
  for (const char* const stem : {"statement", "problem", "task", "index"})
    stems.emplace(stem, "en");
  std::vector<Translation>& found = problem.statement.translations;
  found = translations_at(problem.statement.path, stems);
  if (!found.empty()) found.front().title = problem.title;
}

}  // namespace judge
