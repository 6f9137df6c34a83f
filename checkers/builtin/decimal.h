#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace judge {

/// The number ±digits × 10^exponent.
struct Decimal {
  static constexpr std::size_t max_digits = 2000;
  static constexpr std::int64_t max_exponent = 1'000'000'000'000'000;

  std::string digits;  ///< Without leading zeros; empty for zero.
  std::int64_t exponent = 0;
  bool negative = false;
  bool truncated = false;  ///< Non-zero digits beyond `max_digits` were dropped.

  bool is_zero() const { return digits.empty(); }
  /// The least n with |number| < 10^n. Meaningless for zero.
  std::int64_t magnitude() const { return exponent + static_cast<std::int64_t>(digits.size()); }
  /// Out of range, the exponent is only known to be far beyond any that is in range.
  bool in_range() const { return -max_exponent <= exponent && exponent <= max_exponent; }
};

/// Reads `[+-]?(\d*\.\d+|\d+\.|\d+)([eE][+-]?\d+)?` piece by piece, in constant memory.
class DecimalParser {
 public:
  void feed(std::string_view piece);
  /// True when no continuation can make the text a number.
  bool failed() const { return state_ == State::invalid; }
  /// The number, if the text is one. Call once.
  std::optional<Decimal> finish();

 private:
  enum class State { start, whole, fraction, exponent_start, exponent_signed, exponent, invalid };

  void add_digits(std::string_view run);
  void add_significant_digits(std::string_view run);
  State after_symbol(char symbol);

  State state_ = State::start;
  Decimal number_;
  bool has_digits_ = false;
  bool exponent_negative_ = false;
  std::int64_t written_exponent_ = 0;
};

std::optional<Decimal> parse_decimal(std::string_view text);

/// The nearest double, if the text is a number of the same grammar and in the range of doubles.
std::optional<double> parse_double(std::string_view text);

}  // namespace judge
