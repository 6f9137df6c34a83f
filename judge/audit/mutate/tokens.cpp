#include "judge/audit/mutate/tokens.h"

#include <algorithm>
#include <cctype>
#include <string>

namespace judge {
namespace {

// Each function gives the length of what `rest` starts with.

bool is_word_letter(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return std::isalnum(byte) != 0 || letter == '_' || byte > 127;
}

bool is_digit_at(std::string_view rest, std::size_t index) {
  return index < rest.size() && rest[index] >= '0' && rest[index] <= '9';
}

std::size_t length_through(std::string_view rest, std::string_view closer, std::size_t from) {
  const std::size_t found = rest.find(closer, from);
  return found == std::string_view::npos ? rest.size() : found + closer.size();
}

std::size_t escaped_length_through(std::string_view rest, std::string_view closer,
                                   std::size_t from) {
  for (std::size_t i = from; i < rest.size(); ++i) {
    if (rest.substr(i).starts_with(closer)) return i + closer.size();
    if (rest[i] == '\\') ++i;
  }
  return rest.size();
}

std::size_t ignored_length(std::string_view rest, Syntax syntax) {
  if (std::isspace(static_cast<unsigned char>(rest.front())) != 0) return 1;
  if (syntax == Syntax::python) return rest.front() == '#' ? length_through(rest, "\n", 0) : 0;
  if (rest.starts_with('#') || rest.starts_with("//")) return escaped_length_through(rest, "\n", 0);
  return rest.starts_with("/*") ? length_through(rest, "*/", 2) : 0;
}

std::size_t literal_length(std::string_view rest, Syntax syntax) {
  if (syntax == Syntax::c_like && rest.starts_with("R\"")) {
    const std::string tag(rest.substr(2, rest.find('(') - 2));
    return length_through(rest, ")" + tag + "\"", 2);
  }
  for (const std::string_view quote : {R"(""")", "'''", "\"", "'"}) {
    if (rest.starts_with(quote)) return escaped_length_through(rest, quote, quote.size());
  }
  return 0;
}

std::size_t number_length(std::string_view rest) {
  if (!is_digit_at(rest, rest.front() == '.' ? 1 : 0)) return 0;
  std::size_t length = 1;
  for (; length < rest.size(); ++length) {
    const char letter = rest[length];
    const bool signs_exponent = (letter == '-' || letter == '+') && (rest[length - 1] | ' ') == 'e';
    if (!is_word_letter(letter) && letter != '.' && letter != '\'' && !signs_exponent) break;
  }
  return length;
}

std::size_t symbol_length(std::string_view rest) {
  for (const std::string_view symbol :
       {"<<=", ">>=", "<=>", "//=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
        "--",  "+=",  "-=",  "*=",  "/=", "%=", "&=", "|=", "^=", "->", "::", "//", "**"}) {
    if (rest.starts_with(symbol)) return symbol.size();
  }
  return 1;
}

std::pair<CodeToken::Kind, std::size_t> first_token(std::string_view rest, Syntax syntax) {
  using enum CodeToken::Kind;
  if (const std::size_t length = literal_length(rest, syntax)) return {literal, length};
  if (const std::size_t length = number_length(rest)) return {number, length};
  const std::size_t length =
      std::find_if_not(rest.begin(), rest.end(), is_word_letter) - rest.begin();
  if (length > 0) return {word, length};
  return {symbol, symbol_length(rest)};
}

}  // namespace

std::vector<CodeToken> code_tokens(std::string_view source, Syntax syntax) {
  std::vector<CodeToken> tokens;
  for (std::size_t offset = 0; offset < source.size();) {
    const std::string_view rest = source.substr(offset);
    if (const std::size_t ignored = ignored_length(rest, syntax)) {
      offset += ignored;
      continue;
    }
    const auto [kind, length] = first_token(rest, syntax);
    tokens.push_back({kind, rest.substr(0, length), offset});
    offset += length;
  }
  return tokens;
}

}  // namespace judge
