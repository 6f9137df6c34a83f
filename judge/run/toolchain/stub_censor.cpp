#include "judge/run/toolchain/stub_censor.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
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

// Words and single signs. A message is not code, so its quotes need not pair.
std::vector<std::string_view> tokens_of(std::string_view text) {
  const auto is_letter = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; };
  std::vector<std::string_view> tokens;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    for (end = start + 1; end < text.size() && is_letter(text[start]) && is_letter(text[end]);)
      ++end;
    if (text.substr(start, 2) == "->") ++end;
    if (std::isspace(static_cast<unsigned char>(text[start])) == 0)
      tokens.push_back(text.substr(start, end - start));
  }
  return tokens;
}

// Calls `visit` with each phrase, the index of its first token, and that after its last.
template <typename Visit>
void for_each_phrase(const std::vector<std::string_view>& tokens, Visit visit) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].size() > 2 && std::isdigit(static_cast<unsigned char>(tokens[i][0])) != 0)
      visit(std::string(tokens[i]), i, i + 1);
    if (i + 2 < tokens.size())
      visit(fmt::format("{} {} {}", tokens[i], tokens[i + 1], tokens[i + 2]), i, i + 3);
  }
}

// A signature has neither, and the author needs to read that.
bool is_value_or_operator(std::string_view token) {
  return token != "->" && token.find_first_of("0123456789\"`=+-/%^|!?$") == 0;
}

// As in "a.c:100", "a.cs(100,1)", "line 100" and "100 | code".
bool is_line_number(const std::vector<std::string_view>& tokens, std::size_t i) {
  const std::string_view before = i > 0 ? tokens[i - 1] : "";
  return tokens[i].size() < 4 && (before == ":" || before == "(" || before == "line" ||
                                  (i + 1 < tokens.size() && tokens[i + 1] == "|"));
}

// Go adds the value in its own spelling: "x (untyped int constant 1000003)".
std::string without_constants(std::string line) {
  constexpr std::string_view lead = "constant ";
  for (std::size_t at = 0; (at = line.find(lead, at)) < line.size();) {
    at += lead.size();
    if (is_value_or_operator(std::string_view(line).substr(at)))
      line.replace(at, line.find(')', at) - at, "…");
  }
  return line;
}

}  // namespace

StubCensor::StubCensor(const Source& source) {
  if (source.is_trusted || source.included.empty()) return;
  for (const auto& [name, text] : source.files) {
    if (source.is_included(name)) stubs_.push_back(name);
    std::set<std::string>& lines = source.is_included(name) ? secret_lines_ : own_lines_;
    for (const std::string_view line : lines_of(text)) lines.insert(squeezed(line));
  }
  secret_lines_.erase("");
  for (const bool is_secret : {true, false}) {
    const auto note = [&](std::string phrase, std::size_t, std::size_t) {
      if (is_secret) {
        secret_phrases_.insert(std::move(phrase));
      } else {
        secret_phrases_.erase(phrase);
      }
    };
    for (const auto& [name, text] : source.files) {
      if (source.is_included(name) == is_secret) for_each_phrase(tokens_of(text), note);
    }
  }
}

// ghc and Go quote expressions within their sentences, in a layout of their own.
std::string StubCensor::without_expressions(std::string_view text) const {
  const std::vector<std::string_view> tokens = tokens_of(text);
  std::vector<bool> is_quoted(tokens.size() + 1);
  for_each_phrase(tokens, [&](const std::string& phrase, std::size_t first, std::size_t end) {
    if (end == first + 1 && is_line_number(tokens, first)) return;
    for (std::size_t i = first; i < end && secret_phrases_.contains(phrase); ++i)
      is_quoted[i] = true;
  });
  std::string kept;
  const char* copied = text.data();
  for (std::size_t first = 0, end = 0; first < tokens.size(); first = end + 1) {
    bool is_telling = false;
    for (end = first; is_quoted[end]; ++end) is_telling |= is_value_or_operator(tokens[end]);
    if (!is_telling) continue;
    kept.append(copied, tokens[first].data()).append("…");
    copied = tokens[end - 1].data() + tokens[end - 1].size();
  }
  return kept.append(copied, text.data() + text.size());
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
    if (follows_quote) continue;
    const bool is_about_stub = std::ranges::any_of(stubs_, [&](const std::string& name) {
      return line.find(name + ":") != std::string_view::npos;
    });
    kept.append(is_about_stub ? without_constants(std::string(line)) : std::string(line))
        .push_back('\n');
  }
  if (!text.ends_with('\n') && !kept.empty()) kept.pop_back();
  return kept;
}

}  // namespace judge
