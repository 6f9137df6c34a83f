#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Perl's regular expressions, on UTF-8. In a pattern, white space and "# comments" do not count,
// ^ and $ match at each line, and "." matches a line end too. Other bytes, or a text that takes
// too long to match, are a UsageError.
namespace judge {

struct Match {
  std::vector<std::string> groups;  // The whole, and then each group: empty if it took no part.
  std::size_t start = 0;
  std::size_t line = 0;  // The number of line ends before it.

  const std::string& operator[](std::size_t group) const { return groups.at(group); }
};

std::optional<Match> find_match(const std::string& pattern, std::string_view text);

struct RewriteRule {
  std::string pattern;
  // Gives what replaces the match, or nothing, to leave the text to the other rules.
  std::function<std::optional<std::string>(const Match&)> rewrite;
};

// Goes through the text once. Where several rules match at one place, the first is asked first.
std::string rewritten(std::string_view text, const std::vector<RewriteRule>& rules);

// For a rule whose match the others must not look into.
inline std::string unchanged(const Match& match) { return match[0]; }

inline auto replaced_by(const std::string& text) {
  return [text](const Match& /*match*/) { return text; };
}

}  // namespace judge
