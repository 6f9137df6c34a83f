#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/lexer.h"

namespace judge {

// The words and numbers that a program's source spells out, and so may compare its input with.
struct Keywords {
  std::vector<std::string> words{};     // Sorted, like
  std::vector<std::int64_t> numbers{};  // these.
};

// Letters that one statement compares with, such as 'a', 'n' and 'd', also make a word.
Keywords keywords_of(std::string_view source, Syntax syntax);

// None for "inf" and "nan" too, which are words.
std::optional<double> number_in(std::string_view word);

// What sets an answer apart, since each kind comes from another part of a solution or needs a wider
// type: "-1", "a number beyond 2^31", or one of the reference's keywords. Sorted.
std::vector<std::string> kinds_of_answer(std::string_view answer, const Keywords& keywords);

}  // namespace judge
