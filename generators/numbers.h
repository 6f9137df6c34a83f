#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// Numbers to and from text, in no locale. Shared by generator.h and validator.h.
namespace judge::detail {

// Empty unless all of the text is one number that fits the type.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const char* const end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return value;
}

// The shortest text without an exponent that reads back as this value.
inline std::string decimal_text(double value) {
  char text[400];  // The longest, that of the least positive double, has 326 characters.
  return {text, std::to_chars(text, text + sizeof text, value, std::chars_format::fixed).ptr};
}

inline std::size_t decimals_of(std::string_view number) {
  const std::size_t point = number.find('.');
  return point == std::string_view::npos ? 0 : number.size() - point - 1;
}

// The same number, with as few zeros at its end as leave it so many decimals.
inline std::string with_decimals(std::string number, std::size_t least) {
  if (number.find('.') == std::string::npos) number += '.';
  number.erase(number.find_last_not_of('0') + 1);
  if (const std::size_t has = decimals_of(number); has < least) number.append(least - has, '0');
  if (number.back() == '.') number.pop_back();
  return number;
}

inline bool is_digits(std::string_view text) {
  for (const char letter : text) {
    if (letter < '0' || letter > '9') return false;
  }
  return !text.empty();
}

// Is this -?(0|[1-9][0-9]*)(.[0-9]+)?, with few enough decimals, and not a negative zero?
inline bool is_plain_number(std::string_view text, std::size_t max_decimals) {
  if (!text.empty() && text.front() == '-') {
    text.remove_prefix(1);
    if (text.find_first_not_of("0.") == std::string_view::npos) return false;
  }
  const std::size_t point = max_decimals == 0 ? std::string_view::npos : text.find('.');
  const std::string_view whole = text.substr(0, point);
  if (!is_digits(whole) || (whole.size() > 1 && whole.front() == '0')) return false;
  if (point == std::string_view::npos) return true;
  const std::string_view decimals = text.substr(point + 1);
  return is_digits(decimals) && decimals.size() <= max_decimals;
}

// Is the plain number `left` less than the plain number `right`? Exact at any length.
inline bool is_less(std::string_view left, std::string_view right) {
  const bool negative = left.front() == '-';
  if (negative != (right.front() == '-')) return negative;
  const auto aligned = [width = left.size() + right.size()](std::string_view text) {
    if (text.front() == '-') text.remove_prefix(1);
    std::string digits(width - text.substr(0, text.find('.')).size(), '0');
    for (const char letter : text) {
      if (letter != '.') digits += letter;
    }
    digits.resize(2 * width, '0');
    return digits;
  };
  return negative ? aligned(right) < aligned(left) : aligned(left) < aligned(right);
}

}  // namespace judge::detail
