#include "judge/base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <utf8.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>

#include "judge/base/error.h"

namespace judge {
namespace {

constexpr const char* too_intricate = "a text is nested too deeply, or leaves too much unclosed";

// Patterns are the program's own, so there are few, and each is compiled once.
const pcre2_code* compiled(const std::string& pattern) {
  static std::mutex mutex;
  static std::map<std::string, std::shared_ptr<pcre2_code>> codes;
  const std::lock_guard lock(mutex);
  std::shared_ptr<pcre2_code>& code = codes[pattern];
  if (code) return code.get();
  const std::string limited = "(*LIMIT_HEAP=100000)" + pattern;
  int error = 0;
  std::size_t place = 0;
  code.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(limited.data()), limited.size(),
                           PCRE2_UTF | PCRE2_EXTENDED | PCRE2_MULTILINE | PCRE2_DOTALL, &error,
                           &place, nullptr),
             pcre2_code_free);
  if (!code) throw std::logic_error("a pattern is malformed before " + limited.substr(place));
  return code.get();
}

// PCRE2 would check the whole text again for each match.
void require_utf8(std::string_view text) {
  if (!utf8::is_valid(text)) throw UsageError("a text is not UTF-8; save it in that encoding");
}

std::optional<Match> next_match(const pcre2_code* code, std::string_view text, std::size_t from) {
  while (from < text.size() && (text[from] & 0xC0) == 0x80) ++from;
  if (from > text.size()) return std::nullopt;
  const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data(
      pcre2_match_data_create_from_pattern(code, nullptr), pcre2_match_data_free);
  const int count = pcre2_match(code, reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data()),
                                text.size(), from, PCRE2_NO_UTF_CHECK, data.get(), nullptr);
  if (count == PCRE2_ERROR_NOMATCH) return std::nullopt;
  if (count < 0) throw UsageError(too_intricate);
  const std::size_t* const ends = pcre2_get_ovector_pointer(data.get());
  Match match{std::vector<std::string>(pcre2_get_ovector_count(data.get())), ends[0]};
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
    if (ends[2 * i] != PCRE2_UNSET)
      match.groups[i] = text.substr(ends[2 * i], ends[2 * i + 1] - ends[2 * i]);
  }
  return match;
}

}  // namespace

std::optional<Match> find_match(const std::string& pattern, std::string_view text) {
  require_utf8(text);
  std::optional<Match> match = next_match(compiled(pattern), text, 0);
  if (match) match->line = std::ranges::count(text.substr(0, match->start), '\n');
  return match;
}

std::string rewritten(std::string_view text, const std::vector<RewriteRule>& rules) {
  require_utf8(text);
  std::vector<const pcre2_code*> codes;
  std::vector<std::optional<Match>> next;
  next.reserve(rules.size());
  for (const RewriteRule& rule : rules)
    next.push_back(next_match(codes.emplace_back(compiled(rule.pattern)), text, 0));
  const auto start_of = [](const std::optional<Match>& match) {
    return match ? match->start : std::string::npos;
  };

  std::string result;
  std::size_t copied = 0;
  std::size_t line = 0;
  std::size_t matched = 0;
  const auto pass = [&](std::size_t end) {
    const std::string_view passed = text.substr(copied, end - copied);
    line += std::ranges::count(passed, '\n');
    copied = end;
    return passed;
  };
  while (true) {
    const std::size_t first = std::ranges::min_element(next, {}, start_of) - next.begin();
    std::optional<Match> match = std::move(next.at(first));
    if (!match) return result.append(pass(text.size()));
    // Matches that overlap could take quadratic time.
    if ((matched += (*match)[0].size()) > 100 * text.size() + 1000) throw UsageError(too_intricate);
    const bool is_stale = match->start < copied;
    const std::size_t again = is_stale ? copied : match->start + 1;
    if (!is_stale) {
      result += pass(match->start);
      match->line = line;
      if (const std::optional<std::string> replacement = rules[first].rewrite(*match)) {
        result += *replacement;
        pass(copied + (*match)[0].size());
      }
    }
    next[first] = next_match(codes[first], text, std::max(again, copied));
  }
}

}  // namespace judge
