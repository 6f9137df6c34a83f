#include "checkers/builtin/flags.h"

#include <set>
#include <stdexcept>
#include <string_view>

#include "checkers/builtin/excerpt.h"

namespace judge {
namespace {

constexpr std::string_view both_flag = "float_tolerance";
constexpr std::string_view absolute_flag = "float_absolute_tolerance";
constexpr std::string_view relative_flag = "float_relative_tolerance";

/// A tolerance that is too large has most often lost the minus sign of its exponent.
std::string lost_minus_hint(const std::string& text) {
  const std::size_t letter = text.find_first_of("eE");
  if (letter == std::string::npos || text[letter + 1] == '-') return "";
  const std::size_t digits = text.find_first_not_of("+0", letter + 1);
  if (digits == std::string::npos) return "";
  return "; did you mean " + text.substr(0, letter + 1) + "-" + text.substr(digits) + "?";
}

Tolerance parse_tolerance(const std::string& flag, const std::string& text) {
  const std::string subject = flag + " " + excerpt(text);
  const std::optional<Decimal> exact = parse_decimal(text);
  if (!exact) throw std::invalid_argument(subject + " is not a number such as 1e-6");
  if (exact->negative) throw std::invalid_argument(subject + " must not be negative");
  if (exact->truncated || !exact->in_range()) {
    throw std::invalid_argument(subject + " has too many digits");
  }
  const bool only_absolute = flag == absolute_flag;
  if (!exact->is_zero() && exact->magnitude() > (only_absolute ? 2 : 0)) {
    throw std::invalid_argument(subject + " is too large: it must be below " +
                                (only_absolute ? "100" : "1") + lost_minus_hint(text));
  }
  return {.text = text, .exact = *exact, .approximate = parse_double(text).value_or(0)};
}

void set_tolerance(CompareOptions& options, const std::string& flag, const std::string& text) {
  const bool sets_absolute = flag != relative_flag;
  const bool sets_relative = flag != absolute_flag;
  if ((sets_absolute && options.absolute) || (sets_relative && options.relative)) {
    throw std::invalid_argument(
        "float_tolerance sets both tolerances, so it cannot be combined with "
        "float_absolute_tolerance or float_relative_tolerance");
  }
  const Tolerance tolerance = parse_tolerance(flag, text);
  if (sets_absolute) options.absolute = tolerance;
  if (sets_relative) options.relative = tolerance;
}

}  // namespace

CompareOptions parse_compare_flags(const std::vector<std::string>& flags) {
  CompareOptions options;
  std::set<std::string_view> seen;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    if (!seen.insert(flag).second) throw std::invalid_argument(flag + " is given twice");
    if (flag == "case_sensitive") {
      options.case_sensitive = true;
    } else if (flag == "space_change_sensitive") {
      options.space_change_sensitive = true;
    } else if (flag == "line_sensitive") {
      options.line_sensitive = true;
    } else if (flag == "exact_lines") {
      options.exact_lines = true;
    } else if (flag == "trimmed_lines") {
      options.trimmed_lines = true;
    } else if (flag == both_flag || flag == absolute_flag || flag == relative_flag) {
      if (++i == flags.size()) throw std::invalid_argument(flag + " needs a value such as 1e-6");
      set_tolerance(options, flag, flags[i]);
    } else {
      throw std::invalid_argument("unknown checker flag " + excerpt(flag) +
                                  "; the flags are case_sensitive, space_change_sensitive, "
                                  "line_sensitive, exact_lines, trimmed_lines, float_tolerance, "
                                  "float_absolute_tolerance and float_relative_tolerance");
    }
  }
  return options;
}

std::vector<std::string> compare_flags(const CompareOptions& options) {
  std::vector<std::string> flags;
  const auto add = [&](std::string_view flag, const std::optional<Tolerance>& tolerance) {
    if (tolerance) flags.insert(flags.end(), {std::string(flag), tolerance->text});
  };
  if (options.absolute == options.relative) {
    add(both_flag, options.absolute);
  } else {
    add(absolute_flag, options.absolute);
    add(relative_flag, options.relative);
  }
  if (options.case_sensitive) flags.emplace_back("case_sensitive");
  if (options.space_change_sensitive) flags.emplace_back("space_change_sensitive");
  if (options.line_sensitive) flags.emplace_back("line_sensitive");
  if (options.exact_lines) flags.emplace_back("exact_lines");
  if (options.trimmed_lines) flags.emplace_back("trimmed_lines");
  return flags;
}

}  // namespace judge
