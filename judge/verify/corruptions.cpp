#include "judge/verify/corruptions.h"

#include <cmath>
#include <cstdlib>

#include "judge/base/text.h"

namespace judge {
namespace {

constexpr const char* blanks = " \t\r\n";
constexpr const char* binary_junk = "\x01\x7f\xfe#?\n";

// A text split around one of its tokens.
struct Split {
  std::string before;
  std::string token;
  std::string after;

  std::string with(const std::string& other) const { return before + other + after; }
};

Split split_around(const std::string& text, std::size_t inside) {
  if (inside == std::string::npos) return {text, "", ""};
  const std::size_t start = text.find_last_of(blanks, inside) + 1;
  const std::size_t end = std::min(text.find_first_of(blanks, inside), text.size());
  return {text.substr(0, start), text.substr(start, end - start), text.substr(end)};
}

Split first_token(const std::string& text) {
  return split_around(text, text.find_first_not_of(blanks));
}
Split last_token(const std::string& text) {
  return split_around(text, text.find_last_not_of(blanks));
}

bool is_any_number(const std::string& token) {
  char* end = nullptr;
  const double number = std::strtod(token.c_str(), &end);
  return !token.empty() && *end == '\0' && !std::isnan(number);
}

void corrupt_number(const Split& split, const std::string& which,
                    std::vector<Corruption>& corruptions) {
  const std::string huge(40, '9');
  corruptions.insert(
      corruptions.end(),
      {{"a huge " + which + " number", split.with(huge), true, true},
       {"a hugely negative " + which + " number", split.with("-" + huge), true, true},
       {"a word for the " + which + " number", split.with("x"), true}});
  if (split.token.starts_with('-')) return;
  corruptions.insert(corruptions.end(), {{"a leading zero", split.with("0" + split.token)},
                                         {"a plus sign", split.with("+" + split.token)}});
}

}  // namespace

std::vector<Corruption> corrupted_inputs(const std::string& input, NumericEnds ends) {
  std::vector<Corruption> corruptions{{"binary junk", binary_junk, true},
                                      {"binary junk at the end", input + binary_junk, true}};
  const Split last = last_token(input);
  if (last.token.empty()) return corruptions;
  corruptions.insert(corruptions.end(),
                     {{"nothing at all", ""},
                      {"the last token missing", last.with("")},
                      {"a token too many", last.with(last.token + " " + last.token)},
                      {"a space at the start", " " + input},
                      {"a space at the end of a line", last.with(last.token + " ")},
                      {"an empty last line", input + "\n"},
                      {"no last line end", last.before + last.token},
                      {"CRLF line ends", replace_all(input, "\n", "\r\n")},
                      {"double spaces", replace_all(input, " ", "  ")}});
  if (ends.first) corrupt_number(first_token(input), "first", corruptions);
  if (ends.last) corrupt_number(last, "last", corruptions);
  std::erase_if(corruptions, [&](const Corruption& one) { return one.text == input; });
  return corruptions;
}

std::vector<Corruption> corrupted_outputs(const std::string& answer) {
  std::vector<Corruption> corruptions{
      {"binary junk", binary_junk, true},
      {"binary junk at the end", answer + "\n" + binary_junk, true}};
  const Split last = last_token(answer);
  if (last.token.empty()) return corruptions;
  corruptions.insert(corruptions.end(),
                     {{"nothing at all", "", true}, {"the last token missing", last.with("")}});
  if (!is_any_number(last.token)) return corruptions;
  corruptions.insert(corruptions.end(),
                     {{"nan for the last number", last.with("nan"), true},
                      {"a huge last number", last.with("987654321987654321")},
                      {"a hugely negative last number", last.with("-987654321987654321")}});
  std::erase_if(corruptions, [&](const Corruption& one) { return one.text == answer; });
  return corruptions;
}

}  // namespace judge
