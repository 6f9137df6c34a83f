#include "checkers/builtin/tolerance.h"

#include <algorithm>
#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <cstdint>
#include <limits>

namespace judge {
namespace {

using BigInteger = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                 boost::multiprecision::et_off>;

/// The number mantissa × 10^exponent, whose absolute value is below 10^magnitude.
struct Scaled {
  BigInteger mantissa;
  std::int64_t exponent = 0;
  std::int64_t magnitude = 0;
};

constexpr std::int64_t digits_per_word = 18;
constexpr double infinite_error = std::numeric_limits<double>::infinity();

/// Multiplies by 10^count.
void append_zeros(BigInteger& value, std::int64_t count) {
  for (; count > 0; count -= digits_per_word) {
    std::uint64_t factor = 1;
    for (std::int64_t i = std::min(count, digits_per_word); i > 0; --i) factor *= 10;
    value *= factor;
  }
}

/// The digit `sticky` stands in for all that were dropped.
Scaled to_scaled(const Decimal& number, int sticky = 1) {
  Scaled result{.mantissa = 0, .exponent = number.exponent, .magnitude = number.magnitude()};
  for (std::size_t at = 0; at < number.digits.size(); at += digits_per_word) {
    const std::string_view digits = std::string_view(number.digits).substr(at, digits_per_word);
    std::uint64_t word = 0;
    for (const char digit : digits) word = word * 10 + static_cast<std::uint64_t>(digit - '0');
    if (at > 0) append_zeros(result.mantissa, std::ssize(digits));
    result.mantissa += word;
  }
  if (number.truncated) {
    result.mantissa = result.mantissa * 10 + sticky;
    --result.exponent;
  }
  if (number.negative) result.mantissa = -result.mantissa;
  return result;
}

/// Whether `small` is far below the last digit of `large`, and so cannot outweigh it.
bool is_negligible(const Scaled& small, const Scaled& large) {
  return !large.mantissa.is_zero() && small.magnitude < large.exponent - digits_per_word;
}

/// The exact sum, except that a negligible term is left out: aligning 1e999999999 with 1 would
/// take a billion digits.
Scaled add(Scaled a, Scaled b) {
  if (b.mantissa.is_zero() || is_negligible(b, a)) return a;
  if (a.mantissa.is_zero() || is_negligible(a, b)) return b;
  append_zeros(a.mantissa, a.exponent - b.exponent);
  append_zeros(b.mantissa, b.exponent - a.exponent);
  return {.mantissa = a.mantissa + b.mantissa,
          .exponent = std::min(a.exponent, b.exponent),
          .magnitude = std::max(a.magnitude, b.magnitude) + 1};
}

Scaled negated(Scaled number) {
  number.mantissa = -number.mantissa;
  return number;
}

/// Exact: with the largest terms added first, what `add` leaves out cannot change the sign.
bool sum_is_negative(const Scaled& a, const Scaled& b, const Scaled& c) {
  std::array terms{&a, &b, &c};
  std::sort(terms.begin(), terms.end(),
            [](const Scaled* x, const Scaled* y) { return x->magnitude > y->magnitude; });
  return add(add(*terms[0], *terms[1]), *terms[2]).mantissa.sign() < 0;
}

/// |dividend / divisor|, approximately.
double ratio(const Scaled& dividend, const Scaled& divisor) {
  if (dividend.mantissa.is_zero()) return 0;
  if (divisor.mantissa.is_zero()) return infinite_error;
  const auto shift = static_cast<double>(dividend.exponent - divisor.exponent);
  // Long doubles hold any mantissa, but their pow is slow.
  const long double scale = std::abs(shift) < 300 ? std::pow(10.0, shift) : std::pow(10.0L, shift);
  const long double quotient =
      dividend.mantissa.convert_to<long double>() / divisor.mantissa.convert_to<long double>();
  return static_cast<double>(std::abs(quotient) * scale);
}

/// The error of one kind: the difference in multiples of `unit`, which is 1 or the answer.
struct ErrorKind {
  const Scaled& unit;
  const std::optional<Tolerance>& tolerance;
};

Scaled bound_of(const Tolerance& tolerance, const Scaled& unit) {
  const Scaled factor = to_scaled(tolerance.exact);
  return {.mantissa = factor.mantissa * abs(unit.mantissa),
          .exponent = factor.exponent + unit.exponent,
          .magnitude = factor.magnitude + unit.magnitude};
}

}  // namespace

std::optional<double> clearly_tolerated_error(std::string_view answer, std::string_view output,
                                              const CompareOptions& options) {
  const std::optional<double> expected = parse_double(answer);
  if (!expected) return std::nullopt;
  const std::optional<double> actual = parse_double(output);
  if (!actual) return std::nullopt;

  const double size = std::abs(*expected);
  const double difference = std::abs(*actual - *expected);
  const double bound = std::max(options.absolute ? options.absolute->approximate : 0,
                                options.relative ? options.relative->approximate * size : 0);
  // Above all the rounding errors here together; the constant covers subnormal numbers.
  const double doubt = 1e-15 * (size + std::abs(*actual) + bound) + 1e-300;
  if (difference + doubt > bound) return std::nullopt;

  const bool relative_is_less = options.relative && (!options.absolute || size > 1);
  return relative_is_less ? difference / size : difference;
}

Deviation exact_deviation(const Decimal& answer, const Decimal& output,
                          const CompareOptions& options) {
  // Different sticky digits keep two truncated numbers from passing as equal.
  const Scaled expected = to_scaled(answer, 1);
  const Scaled actual = to_scaled(output, 2);
  const Scaled difference = add(actual, negated(expected));

  const Scaled one{.mantissa = 1, .exponent = 0, .magnitude = 1};
  const bool above = difference.mantissa.sign() > 0;
  const Scaled& lower = above ? expected : actual;
  const Scaled minus_upper = negated(above ? actual : expected);
  Deviation deviation{.tolerated = false, .error = infinite_error};
  for (const ErrorKind& kind : {ErrorKind{one, options.absolute}, {expected, options.relative}}) {
    if (!kind.tolerance) continue;
    deviation.error = std::min(deviation.error, ratio(difference, kind.unit));
    deviation.tolerated =
        deviation.tolerated ||
        !sum_is_negative(lower, bound_of(*kind.tolerance, kind.unit), minus_upper);
  }
  return deviation;
}

}  // namespace judge
