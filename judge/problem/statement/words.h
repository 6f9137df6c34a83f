#pragma once

#include <map>
#include <string>
#include <string_view>

namespace judge {

// What judge itself writes into a statement, by the keys of page/words.txt.
using StatementWords = std::map<std::string, std::string>;

// English for a language that we do not have. "pt-BR" counts as "pt".
StatementWords words_in(const std::string& language);
bool has_words_in(const std::string& language);

std::string with_decimal_mark(const std::string& number, const StatementWords& words);

bool is_right_to_left(const std::string& language);

// What a section with this heading is about: "example", "scoring", "interaction", "input",
// "output" or "notes". Empty for any other.
std::string section_named(std::string_view heading, const StatementWords& words);

}  // namespace judge
