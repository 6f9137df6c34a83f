#include "checkers/builtin/tolerance.h"

#include <rapidcheck.h>

#include <algorithm>
#include <cstdint>

#include "checkers/testing.h"

namespace judge {
namespace {

const std::string both_kinds = "float_tolerance";
const std::string only_absolute = "float_absolute_tolerance";
const std::string only_relative = "float_relative_tolerance";

bool tolerated(const std::string& answer, const std::string& output,
               const std::string& flag = both_kinds, const std::string& tolerance = "1e-9") {
  return compare_texts(answer, output, {flag, tolerance}).accepted;
}

TEST(Tolerance, TheBoundIsInclusiveAndExact) {
  EXPECT_TRUE(tolerated("0.5", "0.500000001"));
  EXPECT_TRUE(tolerated("1.0", "1.000000001"));
  EXPECT_TRUE(tolerated("-1000", "-999.999999"));
  EXPECT_FALSE(tolerated("0.5", "0.5000000011"));
  EXPECT_FALSE(tolerated("1.0", "1.0000000011"));
  EXPECT_FALSE(tolerated("-1000", "-999.99999899999999999999"));
}

TEST(Tolerance, ANearMissIsNotRoundedToTheTolerance) {
  EXPECT_TRUE(compare_texts("0", "1.0001e-9", {both_kinds, "1e-9"})
                  .message.ends_with("the error just exceeds the tolerance 1e-9"));
}

TEST(Tolerance, LongIntegersDoNotWrap) {
  EXPECT_FALSE(tolerated("0", "18446744073709551616"));
  EXPECT_FALSE(tolerated("999999999999999999", ".999999999999999999"));
  EXPECT_FALSE(tolerated("999999999999999999", "-999999999999999999"));
}

TEST(Tolerance, ZeroDemandsTheSameValue) {
  EXPECT_TRUE(tolerated("0.10", "1e-1", both_kinds, "0"));
  EXPECT_TRUE(tolerated("0", "-0e99999999999999999999", only_relative));
  EXPECT_FALSE(tolerated("0", "1e-400", only_relative));
  EXPECT_FALSE(tolerated("9007199254740993", "9007199254740992", both_kinds, "0"));
}

TEST(Tolerance, HugeExponentsAreExact) {
  EXPECT_FALSE(tolerated("1", "1e999999999"));
  EXPECT_TRUE(tolerated("0", "1e-999999999"));
  EXPECT_TRUE(tolerated("1e999999999", "1.000000001e999999999"));
  EXPECT_FALSE(tolerated("1e999999999", "1.000000001e999999999", only_absolute));
  EXPECT_FALSE(tolerated("1e-999999999", "2e-999999999", only_relative));
  EXPECT_TRUE(tolerated("1e-9", "1e-999999999"));
  EXPECT_FALSE(tolerated("1e-9", "-1e-999999999"));
  EXPECT_FALSE(tolerated("-1e-999999999", "1e-9"));
  EXPECT_FALSE(tolerated("1.7e308", "-1.7e308"));
}

TEST(Tolerance, ExponentsBeyondAnyIntegerDoNotWrapOrMerge) {
  EXPECT_FALSE(tolerated("1", "1e18446744073709551616"));
  EXPECT_TRUE(tolerated("0", "1e-18446744073709551616"));
  EXPECT_FALSE(tolerated("1e99999999999999999999", "1e99999999999999999998"));
}

TEST(Tolerance, TheLastDigitOfAVeryLongNumberCounts) {
  const std::string zeros(100'000, '0');
  const std::string nines(100'000, '9');
  EXPECT_TRUE(tolerated("0.5", "0.500000001" + zeros));
  EXPECT_FALSE(tolerated("0.5", "0.500000001" + zeros + "1"));
  EXPECT_TRUE(tolerated("0.5", "0.500000000" + nines));
  EXPECT_FALSE(tolerated("0.5", "0.499999998" + nines));
  EXPECT_TRUE(tolerated("1", "0." + zeros + "1e100001"));
  EXPECT_TRUE(tolerated(nines + "1", nines + "3"));
  EXPECT_FALSE(tolerated(nines + "1", nines + "3", only_absolute));
}

TEST(Tolerance, TheWorstErrorTakesTheLesserKindOfEachPair) {
  const auto worst = [](const std::string& flag) {
    return compare_texts("0.5 100 7", "0.51 100.5 7", {flag, "0.5"}).worst_error;
  };
  EXPECT_NEAR(worst(both_kinds), 0.01, 1e-12);
  EXPECT_NEAR(worst(only_absolute), 0.5, 1e-12);
  EXPECT_NEAR(worst(only_relative), 0.02, 1e-12);
  EXPECT_DOUBLE_EQ(compare_texts("2e999", "3e999", {both_kinds, "0.1"}).worst_error, 0.5);
}

using Wide = __int128_t;

std::int64_t pick(std::int64_t low, std::int64_t high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

Wide ten_to(std::int64_t power) { return power == 0 ? 1 : 10 * ten_to(power - 1); }
Wide absolute_value(Wide value) { return value < 0 ? -value : value; }

/// Written with or without an exponent, at random, so that every path gets its share.
std::string fraction_text(Wide numerator, std::int64_t decimals) {
  for (; decimals > 0 && numerator % 10 == 0; --decimals) numerator /= 10;
  std::string digits;
  for (Wide rest = absolute_value(numerator); rest > 0; rest /= 10) {
    digits.insert(digits.begin(), static_cast<char>('0' + rest % 10));
  }
  const std::string sign = numerator < 0 ? "-" : "";
  if (pick(0, 3) == 0) return sign + "0" + digits + "e-" + std::to_string(decimals);
  digits.insert(0, std::max<std::int64_t>(decimals + 1 - std::ssize(digits), 0), '0');
  return sign + digits.insert(digits.size() - decimals, ".");
}

/// The oracle works on integers: the numerators of all values over one power of ten.
void agrees_with_rationals_near_the_bound() {
  const Wide answer = Wide{pick(-999'999'999'999'999, 999'999'999'999'999)} / ten_to(pick(0, 15));
  const std::int64_t answer_decimals = pick(0, 15);
  const Wide tolerance = pick(0, 999);
  const std::int64_t tolerance_decimals = pick(3, 14);
  const std::int64_t extra_decimals = pick(0, 6);
  const std::string flag = *rc::gen::element(both_kinds, only_absolute, only_relative);

  const Wide absolute = flag == only_relative ? 0 : tolerance * ten_to(answer_decimals);
  const Wide relative = flag == only_absolute ? 0 : tolerance * absolute_value(answer);
  const Wide bound = std::max(absolute, relative) * ten_to(extra_decimals);
  const Wide step = ten_to(pick(0, 20));
  const Wide distance = bound + pick(-2, 2) * step;
  const Wide output = answer * ten_to(tolerance_decimals + extra_decimals) +
                      (pick(0, 1) == 0 ? distance : -distance);

  const bool accepted =
      tolerated(fraction_text(answer, answer_decimals),
                fraction_text(output, answer_decimals + tolerance_decimals + extra_decimals), flag,
                fraction_text(tolerance, tolerance_decimals));
  const bool within_bound = absolute_value(distance) <= bound;
  RC_ASSERT(accepted == within_bound);
}

TEST(Tolerance, AgreesWithExactRationalsNearTheBound) {
  setenv("RC_PARAMS", "seed=1 max_success=3000", /*replace=*/0);
  EXPECT_TRUE(rc::check(agrees_with_rationals_near_the_bound));
}

}  // namespace
}  // namespace judge
