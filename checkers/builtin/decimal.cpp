#include "checkers/builtin/decimal.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace judge {
namespace {

constexpr std::int64_t saturated_exponent = 100 * Decimal::max_exponent;

bool is_digit(char c) { return '0' <= c && c <= '9'; }
bool is_sign(char c) { return c == '+' || c == '-'; }

}  // namespace

void DecimalParser::feed(std::string_view piece) {
  while (!piece.empty() && !failed()) {
    std::size_t run = 0;
    while (run < piece.size() && is_digit(piece[run])) ++run;
    if (run > 0) {
      add_digits(piece.substr(0, run));
      piece.remove_prefix(run);
    } else {
      state_ = after_symbol(piece.front());
      piece.remove_prefix(1);
    }
  }
}

void DecimalParser::add_digits(std::string_view run) {
  if (state_ == State::start) state_ = State::whole;
  if (state_ == State::whole || state_ == State::fraction) {
    add_significant_digits(run);
    return;
  }
  state_ = State::exponent;
  for (const char digit : run) {
    written_exponent_ = std::min(written_exponent_ * 10 + (digit - '0'), saturated_exponent);
  }
}

void DecimalParser::add_significant_digits(std::string_view run) {
  has_digits_ = true;
  if (state_ == State::fraction) number_.exponent -= std::ssize(run);
  if (number_.is_zero()) run.remove_prefix(std::min(run.find_first_not_of('0'), run.size()));

  const std::size_t kept = std::min(run.size(), Decimal::max_digits - number_.digits.size());
  number_.digits += run.substr(0, kept);
  const std::string_view dropped = run.substr(kept);
  number_.exponent += std::ssize(dropped);
  if (dropped.find_first_not_of('0') != std::string_view::npos) number_.truncated = true;
}

DecimalParser::State DecimalParser::after_symbol(char symbol) {
  if (is_sign(symbol) && state_ == State::start) {
    number_.negative = symbol == '-';
    return State::whole;
  }
  if (is_sign(symbol) && state_ == State::exponent_start) {
    exponent_negative_ = symbol == '-';
    return State::exponent_signed;
  }
  if (symbol == '.' && state_ <= State::whole) return State::fraction;
  if ((symbol == 'e' || symbol == 'E') && state_ <= State::fraction) return State::exponent_start;
  return State::invalid;
}

std::optional<Decimal> DecimalParser::finish() {
  const bool complete = state_ <= State::fraction || state_ == State::exponent;
  if (!has_digits_ || !complete) return std::nullopt;
  if (number_.is_zero()) return Decimal{};
  number_.exponent += exponent_negative_ ? -written_exponent_ : written_exponent_;
  return std::move(number_);
}

std::optional<Decimal> parse_decimal(std::string_view text) {
  DecimalParser parser;
  parser.feed(text);
  return parser.finish();
}

std::optional<double> parse_double(std::string_view text) {
  // Unlike our grammar, from_chars takes "inf" and "nan" and refuses a plus sign.
  const std::size_t first = !text.empty() && is_sign(text.front()) ? 1 : 0;
  if (first == text.size() || !(is_digit(text[first]) || text[first] == '.')) return std::nullopt;
  if (text.front() == '+') text.remove_prefix(1);

  double value = 0;
  const char* end = text.data() + text.size();
  const std::from_chars_result result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc{} || result.ptr != end) return std::nullopt;
  return value;
}

}  // namespace judge
