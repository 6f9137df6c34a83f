#include "judge/search/inputs/keywords.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "generators/numbers.h"
#include "judge/base/text.h"

namespace judge {
namespace {

constexpr std::size_t max_keyword_bytes = 40;

// Without its quotes. An escaped letter, such as that of a line end, becomes a space.
std::string content_of(std::string_view literal) {
  const std::size_t quote = literal.find_first_of("'\"");
  std::string content;
  for (std::size_t i = quote + 1; quote < literal.size() && i + 1 < literal.size(); ++i) {
    const bool is_blank = literal[i] == '\\' && std::isalnum(literal[++i] & 0xFF) != 0;
    content += is_blank ? ' ' : literal[i];
  }
  return content;
}

std::string kind_of_word(const std::string& word, const Keywords& keywords) {
  const std::optional<double> number = number_in(word);
  if (!number) return std::ranges::binary_search(keywords.words, word) ? word : "a word";
  if (*number == 0 || *number == 1 || *number == -1) return fmt::format("{:g}", *number + 0);
  const double size = std::abs(*number);
  return fmt::format("{} number{}", *number < 0 ? "a negative" : "a",
                     size > 0x1p53   ? " beyond 2^53"
                     : size > 0x1p31 ? " beyond 2^31"
                     : size > 1e6    ? " beyond a million"
                     : size > 100    ? " beyond 100"
                                     : " within 100");
}

}  // namespace

Keywords keywords_of(std::string_view source, Syntax syntax) {
  std::set<std::string> words;
  std::set<std::int64_t> numbers;
  std::string spelt;
  std::string_view before;
  for (const CodeToken& token : code_tokens(source, syntax)) {
    if (token.kind == CodeToken::Kind::number) {
      const std::string_view digits = token.text.substr(0, token.text.find_first_of("uUlL"));
      const auto real = detail::parse_number<double>(digits);
      if (const auto whole = detail::parse_number<std::int64_t>(digits)) {
        numbers.insert(*whole);
      } else if (real && std::abs(*real) >= 1 && std::abs(*real) < 0x1p62) {
        numbers.insert(std::llround(*real));
      }
    } else if (token.kind == CodeToken::Kind::literal && before != "include") {
      const std::string content = content_of(token.text);
      for (std::string& word : words_of(content)) words.insert(std::move(word));
      if (content.size() == 1 && (before == "==" || before == "!=")) words.insert(spelt += content);
    } else if (is_listed(token.text, "; { } ? || or if elif")) {
      spelt.clear();
    }
    before = token.text;
  }
  // Those with a % are as a rule formats.
  std::erase_if(words, [](const std::string& word) {
    return word.size() > max_keyword_bytes || (word.size() > 1 && word.find('%') < word.size());
  });
  return {{words.begin(), words.end()}, {numbers.begin(), numbers.end()}};
}

std::optional<double> number_in(std::string_view word) {
  const std::optional<double> number = detail::parse_number<double>(word);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::vector<std::string> kinds_of_answer(std::string_view answer, const Keywords& keywords) {
  std::set<std::string> kinds;
  // A word that is cut would pass for another.
  for (const std::string& word : words_of(answer.substr(0, answer.find_first_of(" \t\r\n", 256))))
    kinds.insert(kind_of_word(word, keywords));
  return {kinds.begin(), kinds.end()};
}

}  // namespace judge
