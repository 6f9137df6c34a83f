#include "checkers/builtin/fixed_point.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

namespace judge {
namespace {

using FixedPoint = FixedPointTolerance::Number;

constexpr std::int64_t max_fixed_digits = 18;

constexpr auto powers_of_ten = [] {
  std::array<std::int64_t, max_fixed_digits + 1> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
  return powers;
}();

/// Moves the digits that start `text` to the end of `units`, which may wrap. Returns their count.
std::int64_t take_digits(std::string_view& text, std::uint64_t& units) {
  std::size_t count = 0;
  for (; count < text.size() && '0' <= text[count] && text[count] <= '9'; ++count) {
    units = units * 10 + static_cast<std::uint64_t>(text[count] - '0');
  }
  text.remove_prefix(count);
  return static_cast<std::int64_t>(count);
}

std::optional<FixedPoint> parse_fixed_point(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative) text.remove_prefix(1);
  if (std::ssize(text) > max_fixed_digits + 1) return std::nullopt;

  std::uint64_t units = 0;
  const std::int64_t whole_digits = take_digits(text, units);
  if (text.starts_with('.')) text.remove_prefix(1);
  const std::int64_t decimals = take_digits(text, units);
  const std::int64_t digits = whole_digits + decimals;
  if (!text.empty() || digits == 0 || digits > max_fixed_digits) return std::nullopt;
  const auto size = static_cast<std::int64_t>(units);
  return FixedPoint{.units = negative ? -size : size, .decimals = decimals};
}

std::optional<FixedPoint> to_fixed_point(const std::optional<Tolerance>& tolerance) {
  if (!tolerance) return std::nullopt;
  const Decimal& exact = tolerance->exact;
  const bool fits = std::ssize(exact.digits) <= max_fixed_digits &&
                    -max_fixed_digits <= exact.exponent && exact.exponent <= 0;
  if (!fits) return std::nullopt;
  return FixedPoint{.units = std::stoll("0" + exact.digits), .decimals = -exact.exponent};
}

/// Gives the number at least so many decimals, unless it then has too many digits.
bool extend(FixedPoint& number, std::int64_t decimals) {
  const std::int64_t added = decimals - number.decimals;
  if (added <= 0) return true;
  if (std::abs(number.units) >= powers_of_ten[max_fixed_digits - added]) return false;
  number = {.units = number.units * powers_of_ten[added], .decimals = decimals};
  return true;
}

/// Whether difference / unit ≤ tolerance.
bool is_within(std::int64_t difference, std::int64_t unit, const FixedPoint& tolerance) {
  return __int128_t{difference} * powers_of_ten[tolerance.decimals] <=
         __int128_t{unit} * tolerance.units;
}

}  // namespace

FixedPointTolerance::FixedPointTolerance(const CompareOptions& options)
    : absolute_(to_fixed_point(options.absolute)),
      relative_(to_fixed_point(options.relative)),
      usable_((absolute_ || !options.absolute) && (relative_ || !options.relative)) {}

std::optional<double> FixedPointTolerance::tolerated_error(std::string_view answer,
                                                           std::string_view output) const {
  if (!usable_) return std::nullopt;
  std::optional<FixedPoint> expected = parse_fixed_point(answer);
  if (!expected) return std::nullopt;
  std::optional<FixedPoint> actual = parse_fixed_point(output);
  if (!actual || !extend(*expected, actual->decimals) || !extend(*actual, expected->decimals)) {
    return std::nullopt;
  }

  const std::int64_t difference = std::abs(actual->units - expected->units);
  if (difference == 0) return 0.0;
  const std::int64_t one = powers_of_ten[expected->decimals];
  const std::int64_t size = std::abs(expected->units);
  const bool tolerated = (absolute_ && is_within(difference, one, *absolute_)) ||
                         (relative_ && is_within(difference, size, *relative_));
  if (!tolerated) return std::nullopt;
  const std::int64_t unit = std::max(absolute_ ? one : 0, relative_ ? size : 0);
  return static_cast<double>(difference) / static_cast<double>(unit);
}

}  // namespace judge
