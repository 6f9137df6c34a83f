#include "judge/base/text.h"

#include <fmt/format.h>
#include <fnmatch.h>
#include <utf8.h>

#include <algorithm>
#include <numeric>

namespace judge {
namespace {

constexpr std::string_view white_space = " \t\n\v\f\r";

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

std::string escape_controls(std::string_view text, std::string_view kept) {
  std::string safe;
  const auto escape = [&](std::string_view bytes) {
    for (const char byte : bytes)
      safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
  };
  const char* next = text.data();
  const char* const end = next + text.size();
  while (next != end) {
    const char* const valid_end = utf8::find_invalid(next, end);
    while (next != valid_end) {
      const char* const start = next;
      const char32_t code = utf8::unchecked::next(next);
      if (is_control(code) && kept.find(*start) == std::string_view::npos) {
        escape({start, next});
      } else {
        safe.append(start, next);
      }
    }
    if (next != end) escape({next++, 1});
  }
  return safe;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(white_space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(white_space) - first + 1);
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size()))) {
    words.emplace_back(text.substr(0, text.find_first_of(white_space)));
  }
  return words;
}

bool is_listed(std::string_view word, std::string_view list) {
  const auto is_gap = [&](std::size_t at) {
    return at >= list.size() || std::isspace(static_cast<unsigned char>(list[at])) != 0;
  };
  if (word.empty() || word.find_first_of(" \t\n") != std::string::npos) return false;
  for (std::size_t at = list.find(word); at != std::string::npos; at = list.find(word, at + 1)) {
    if (is_gap(at - 1) && is_gap(at + word.size())) return true;
  }
  return false;
}

std::string markdown_fence(std::string_view code, std::size_t shortest) {
  std::size_t length = shortest;
  std::size_t run = 0;
  for (const char letter : code) {
    run = letter == '`' ? run + 1 : 0;
    length = std::max(length, run + 1);
  }
  std::string fence(length, '`');
  return fence;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  std::size_t found = text.find(from);
  if (found == std::string::npos || from.empty()) return text;
  std::string replaced;
  std::size_t done = 0;
  for (; found != std::string::npos; found = text.find(from, done)) {
    replaced.append(text, done, found - done).append(to);
    done = found + from.size();
  }
  return replaced.append(text, done);
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool is_control(char32_t code) {
  const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  const bool is_noncharacter = code == 0xFFFE || code == 0xFFFF;
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || reorders || is_noncharacter;
}

std::string printable(std::string_view text) { return escape_controls(text, ""); }

std::string printable_lines(std::string_view text) { return escape_controls(text, "\n\t"); }

std::string head_of(std::string_view text, std::size_t max_lines, std::size_t max_bytes) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  std::size_t end = 0;
  for (std::size_t lines = 1; end < std::min(text.size(), max_bytes); ++end) {
    if (text[end] == '\n' && ++lines > max_lines) break;
  }
  if (end == text.size()) return std::string(text);
  if (text[end] == '\n') return std::string(text.substr(0, end)) + "\n…";
  while (end > 0 && is_continuation(text[end])) --end;
  return std::string(text.substr(0, end)) + "…";
}

std::string tail_of(std::string_view text, std::size_t max_lines, std::size_t max_bytes) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  std::size_t start = text.size();
  for (std::size_t lines = 1; start > 0 && text.size() - start < max_bytes; --start) {
    if (text[start - 1] == '\n' && ++lines > max_lines) break;
  }
  if (start == 0) return std::string(text);
  if (text[start - 1] == '\n') return "…\n" + std::string(text.substr(start));
  while (start < text.size() && is_continuation(text[start])) ++start;
  return "…" + std::string(text.substr(start));
}

std::string shell_quoted(std::string_view word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:=,@%";
  if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) {
    return std::string(word);
  }
  return "'" + replace_all(std::string(word), "'", "'\\''") + "'";
}

std::string shell_line(const std::vector<std::string>& words) {
  std::vector<std::string> quoted(words.size());
  std::ranges::transform(words, quoted.begin(), shell_quoted);
  return join(quoted, " ");
}

bool matches_glob(const std::string& pattern, const std::string& name) {
  return pattern == name || fnmatch(pattern.c_str(), name.c_str(), FNM_LEADING_DIR) == 0;
}

std::optional<std::string> near_choice(std::string_view typed,
                                       const std::vector<std::string>& choices) {
  constexpr std::size_t longest_compared = 100;
  if (choices.empty()) return std::nullopt;
  const std::string lower = lower_case(typed.substr(0, longest_compared));
  const auto distance = [&](const std::string& choice) {
    const bool is_cut_short = lower.size() >= 3 && choice.starts_with(lower);
    const std::size_t edits = is_cut_short ? 1 : edit_distance(lower, lower_case(choice));
    // To swap two letters is one slip.
    return edits == 2 && std::ranges::is_permutation(lower, choice) ? 1 : edits;
  };
  const std::string& nearest = *std::min_element(
      choices.begin(), choices.end(),
      [&](const std::string& a, const std::string& b) { return distance(a) < distance(b); });
  return distance(nearest) <= 1 + lower.size() / 3 ? std::optional(nearest) : std::nullopt;
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& choices) {
  constexpr std::size_t max_listed = 12;
  if (choices.empty()) return "there is none to choose from";
  if (const auto near = near_choice(typed, choices))
    return fmt::format("did you mean \"{}\"?", *near);
  std::vector<std::string> listed = choices;
  if (listed.size() > max_listed) {
    listed.resize(max_listed);
    listed.emplace_back("…");
  }
  return "choose from " + join(listed, ", ");
}

}  // namespace judge
