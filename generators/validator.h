#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "composer.h"
#include "numbers.h"
#include "record.h"
#include "scanner.h"

namespace judge {

inline constexpr std::string_view lowercase = "abcdefghijklmnopqrstuvwxyz";
inline constexpr std::string_view uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
inline constexpr std::string_view digits = "0123456789";

// Reads an input strictly: every space and line end must be asked for, and bounds include both
// ends. The first fault ends the program with its place and exit code 43.
class Validator {
 public:
  // Checks the standard input.
  Validator(int argc, const char* const* argv)
      : Validator(argc, argv, detail::read_standard_input()) {}

  Validator(int argc, const char* const* argv, std::string input)
      : scanner_(""), wants_report_(is_given("--report", argc, argv)) {
    if (is_given("--compose", argc, argv)) {
      composer_.start(std::move(input));
    } else {
      scanner_ = detail::Scanner(std::move(input));
    }
  }

  std::int64_t integer(std::string_view name, std::int64_t low, std::int64_t high) {
    if (composer_.is_on()) scanner_.append(composer_.integer(name, low, high));
    const std::string_view token = scanner_.token();
    const auto value = detail::parse_number<std::int64_t>(token);
    if (!value || *value < low || *value > high) {
      scanner_.reject(expected(name, "an integer " + range(low, high)));
    }
    if (!detail::is_plain_number(token, 0)) {
      scanner_.reject(expected(name, "an integer with no leading zero and no sign on zero"));
    }
    record_.value(name, low, high, *value);
    return *value;
  }

  // `count` integers with single spaces, or another separator, between them. The line end is not
  // read.
  std::vector<std::int64_t> integers(std::string_view name, std::int64_t count, std::int64_t low,
                                     std::int64_t high, char between = ' ') {
    std::vector<std::int64_t> values;
    const std::string usual = scanner_.separators();
    if (between != ' ') separators(usual + between);
    for (std::int64_t i = 0; i < count; ++i) {
      if (i > 0) separator(between);
      values.push_back(integer(name, low, high));
    }
    separators(usual);
    return values;
  }

  // A number such as 3 or -0.25, with at most `max_decimals` digits after the point.
  double decimal(std::string_view name, double low, double high, std::size_t max_decimals) {
    if (composer_.is_on()) scanner_.append(composer_.decimal(name, low, high, max_decimals));
    return checked_decimal(name, low, high, 0, max_decimals);
  }

  // Like decimal(), but with exactly so many, as in 2.50.
  double fixed(std::string_view name, double low, double high, std::size_t decimals) {
    if (composer_.is_on()) scanner_.append(composer_.decimal(name, low, high, decimals, decimals));
    return checked_decimal(name, low, high, decimals, decimals);
  }

  // Text up to the next white space. An empty alphabet stands for all of printable ASCII.
  std::string word(std::string_view name, std::int64_t shortest, std::int64_t longest,
                   std::string_view alphabet = {}) {
    if (composer_.is_on()) scanner_.append(composer_.text(name, shortest, longest, alphabet));
    return checked_text(scanner_.token(), name, shortest, longest, alphabet);
  }

  // Like word(), but up to the line end, which is not read.
  std::string line(std::string_view name, std::int64_t shortest, std::int64_t longest,
                   std::string_view alphabet = {}) {
    if (composer_.is_on())
      scanner_.append(composer_.text(name, shortest, longest, alphabet, "line"));
    return checked_text(scanner_.rest_of_line(), name, shortest, longest, alphabet);
  }

  std::string one_of(std::string_view name, std::initializer_list<std::string_view> options) {
    if (composer_.is_on()) scanner_.append(composer_.option(name, options));
    const std::string_view token = scanner_.token();
    bool listed = false;
    std::int64_t shortest = INT64_MAX;
    std::int64_t longest = 0;
    for (const std::string_view option : options) {
      listed = listed || option == token;
      if (length(option) < shortest) shortest = length(option);
      if (length(option) > longest) longest = length(option);
    }
    if (!listed) {
      std::string wanted = "one of";
      for (const std::string_view option : options) wanted += " " + std::string(option);
      scanner_.reject(expected(name, wanted));
    }
    record_.value(name, shortest, longest, length(token));
    return std::string(token);
  }

  // From now on these characters end a number or a word, as white space does. A number may still
  // start with a minus sign.
  void separators(std::string_view characters) { scanner_.end_tokens_at(characters); }

  void separator(char wanted) {
    if (composer_.is_on()) {
      composer_.note_separator(wanted);
      scanner_.append({&wanted, 1});
    }
    scanner_.separator(wanted);
  }

  void space() { separator(' '); }
  void newline() { separator('\n'); }

  // A rule that bounds cannot express. A breach is blamed on the value read last.
  void require(bool condition, std::string_view message) const {
    if (condition) return;
    if (!composer_.is_on()) scanner_.reject_rule(message);
    detail::Composer::note_broken_rule();
  }

  // A bounded quantity that is computed rather than read, such as the sum of all n.
  void derived(std::string_view name, std::int64_t value, std::int64_t low, std::int64_t high) {
    // Composing goes on past a value that is too low, but one too high may mean an endless input.
    if (value < low && composer_.is_on()) {
      detail::Composer::note_broken_rule();
    } else if (value < low || value > high) {
      scanner_.reject(expected(name, range(low, high)), std::to_string(value));
    }
    record_.value(name, low, high, value);
  }

  // No legal input has this name at its lower or its upper bound, so no test need have.
  void waive_low(std::string_view name) { record_.waive(name, "low"); }
  void waive_high(std::string_view name) { record_.waive(name, "high"); }

  // Something that a legal input may or may not be, for groups to select on.
  void property(std::string_view name, bool holds) { record_.property(name, holds); }

  // Demands the end of the input, and returns the exit code for main().
  [[nodiscard]] int finish() const {
    scanner_.end();
    if (wants_report_) std::fputs(record_.report().c_str(), stdout);
    return detail::exit_valid;
  }

 private:
  static bool is_given(std::string_view option, int argc, const char* const* argv) {
    for (int i = 1; i < argc; ++i) {
      if (argv[i] == option) return true;
    }
    return false;
  }

  static std::int64_t length(std::string_view text) {
    return static_cast<std::int64_t>(text.size());
  }

  static std::string range(std::int64_t low, std::int64_t high) {
    return "from " + std::to_string(low) + " to " + std::to_string(high);
  }

  static std::string expected(std::string_view name, const std::string& kind) {
    return "expected " + std::string(name) + " (" + kind + ")";
  }

  double checked_decimal(std::string_view name, double low, double high, std::size_t min_decimals,
                         std::size_t max_decimals) {
    const std::string_view token = scanner_.token();
    const auto value = detail::parse_number<double>(token);
    // Digits that a double drops can still put a number outside its bounds.
    if (!value || !detail::is_plain_number(token, max_decimals) ||
        detail::decimals_of(token) < min_decimals || *value < low || *value > high ||
        (*value == low && detail::is_less(token, detail::decimal_text(low))) ||
        (*value == high && detail::is_less(detail::decimal_text(high), token))) {
      scanner_.reject(expected(name, "a plain number from " + detail::decimal_text(low) + " to " +
                                         detail::decimal_text(high) +
                                         (min_decimals > 0 ? " with exactly " : " with at most ") +
                                         std::to_string(max_decimals) + " decimals"));
    }
    record_.value(name, low, high, *value);
    return *value;
  }

  std::string checked_text(std::string_view text, std::string_view name, std::int64_t shortest,
                           std::int64_t longest, std::string_view alphabet) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (alphabet.empty() && !detail::is_printable(text[i])) {
        scanner_.reject_byte(i, expected(name, "printable ASCII"));
      }
      if (!alphabet.empty() && alphabet.find(text[i]) == std::string_view::npos) {
        scanner_.reject_byte(i, expected(name, "characters of " + detail::quote(alphabet)));
      }
    }
    if (length(text) < shortest || length(text) > longest) {
      scanner_.reject(expected(name, range(shortest, longest) + " characters"));
    }
    record_.value(name, shortest, longest, length(text));
    return std::string(text);
  }

  detail::Scanner scanner_;
  detail::Record record_;
  detail::Composer composer_;
  bool wants_report_;
};

}  // namespace judge
