#include "judge/problem/statement/words.h"

#include <algorithm>
#include <array>

#include "embedded/statement_files.h"
#include "judge/base/text.h"

namespace judge {
namespace {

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

bool is_right_to_left(const std::string& language) {
  return is_listed(without_region(language), "ar ckb dv fa he ps sd ug ur yi");
}

std::string section_named(std::string_view heading, const StatementWords& words) {
  // In this order, because "Sample input" is about an example.
  static constexpr std::array<std::array<const char*, 3>, 6> sections{
      {{"example", "example examples", "example sample"},
       {"scoring", "scoring subtask", "scoring subtask grading"},
       {"interaction", "interaction", "interaction"},
       {"input", "input", "input"},
       {"output", "output", "output"},
       {"notes", "notes", "note explanation"}}};
  const std::string name = lower_case(heading);
  for (const auto& [section, keys, english] : sections) {
    std::vector<std::string> signs = words_of(english);
    for (const std::string& key : words_of(keys)) signs.push_back(lower_case(words.at(key)));
    for (const std::string& sign : signs) {
      const std::size_t at = name.find(sign);
      const bool is_inside_word =
          at > 0 && at < name.size() && name[at - 1] >= 'a' && name[at - 1] <= 'z';
      if (at != std::string::npos && !is_inside_word) return section;
    }
  }
  return "";
}

}  // namespace judge
