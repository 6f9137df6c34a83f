#include "judge/toolchain/stub_censor.h"

#include <algorithm>
#include <optional>

#include "judge/base/text.h"

namespace judge {
namespace {

std::string squeezed(std::string_view line) { return join(words_of(line), ""); }

// The code in a line such as "12|code". rustc suggests changes as "12+code", "12-code" or
// "12~code", and draws brackets beside the code.
std::optional<std::string> beside_margin(const std::string& line) {
  const std::size_t end = line.find_first_not_of("0123456789");
  if (end == 0 || end == std::string::npos || line.find_first_of("|+-~") != end)
    return std::nullopt;
  const bool has_bracket =
      line.find_first_of("|/", end + 1) == end + 1 && line.find_first_of("|/*", end + 2) != end + 2;
  return line.substr(end + (has_bracket ? 2 : 1));
}

bool only_points(const std::string& line) {
  return !line.empty() && line.find_first_not_of("|^~-+_") == std::string::npos;
}

}  // namespace

StubCensor::StubCensor(const Source& source) {
  if (source.is_trusted || source.included.empty()) return;
  for (const auto& [name, text] : source.files) {
    std::set<std::string>& lines = source.is_included(name) ? secret_lines_ : own_lines_;
    for (const std::string_view line : lines_of(text)) lines.insert(squeezed(line));
  }
  secret_lines_.erase("");
}

std::string StubCensor::censored(std::string text, bool has_margins) const {
  if (!has_secrets()) return text;
  std::string kept;
  bool follows_quote = false;
  for (const std::string_view line : lines_of(text)) {
    const std::string code = squeezed(line);
    const std::optional<std::string> quote = has_margins ? beside_margin(code) : std::nullopt;
    follows_quote =
        ((quote || secret_lines_.contains(code)) && !own_lines_.contains(quote.value_or(code))) ||
        (follows_quote && only_points(code));
    if (!follows_quote) kept.append(line).push_back('\n');
  }
  if (!text.ends_with('\n') && !kept.empty()) kept.pop_back();
  return kept;
}

}  // namespace judge
