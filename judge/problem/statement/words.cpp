#include "judge/problem/statement/words.h"

#include "judge/base/pattern.h"
#include "judge/base/text.h"

namespace judge {
namespace {

constexpr std::string_view statement_words =
#include "words.txt.inc"
    ;

std::string without_region(const std::string& language) {
  return language.substr(0, language.find('-'));
}

// Empty if there is none.
std::vector<std::string> row_of_words(const std::string& key) {
  for (const std::string_view line : lines_of(statement_words)) {
    if (!line.starts_with(key + "|")) continue;
    const std::string cells = replace_all(std::string(line.substr(key.size() + 1)), "|", "\n");
    const std::vector<std::string_view> row = lines_of(cells);
    return {row.begin(), row.end()};
  }
  return {};
}

}  // namespace

bool has_words_in(const std::string& language) {
  return language != "key" && !row_of_words(without_region(language)).empty();
}

StatementWords words_in(const std::string& language) {
  const std::vector<std::string> keys = row_of_words("key");
  const std::vector<std::string> row =
      row_of_words(has_words_in(language) ? without_region(language) : "en");
  StatementWords words;
  for (std::size_t i = 0; i < keys.size(); ++i) words[keys[i]] = row.at(i);
  return words;
}

std::string with_decimal_mark(const std::string& number, const StatementWords& words) {
  return replace_all(number, ".", words.at("decimal_mark"));
}

bool is_right_to_left(const std::string& language) {
  return is_listed(without_region(language), "ar ckb dv fa he ps sd ug ur yi");
}

std::string section_named(std::string_view heading, const StatementWords& words) {
  const auto has = [&](const std::string& keys, std::string signs) {
    for (const std::string& key : words_of(keys))
      signs += "|\\Q" + replace_all(words.at(key), "\\", "") + "\\E";
    return find_match("(?i) (?<![a-z]) (?:" + signs + ")", heading).has_value();
  };
  // In this order: "Sample grader" is about a program, and "Explanation of sample 1" a note.
  if (has("grader implementation", "grader|implementation|code|program|solution")) return "";
  if (has("explanation", "explanation")) return "notes";
  if (has("example examples", "example|sample")) return "example";
  if (has("scoring subtask", "scoring|subtask|grading")) return "scoring";
  for (const char* const section : {"interaction", "input", "output"}) {
    if (has(section, section)) return section;
  }
  return has("notes", "note") ? "notes" : "";
}

}  // namespace judge
