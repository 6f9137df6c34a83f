#include "checkers/builtin/flags.h"

#include <stdexcept>

#include "checkers/testing.h"

namespace judge {
namespace {

testing::AssertionResult refused(const Flags& flags, const std::string& reason) {
  try {
    parse_compare_flags(flags);
  } catch (const std::invalid_argument& error) {
    const std::string message = error.what();
    return testing::AssertionResult(message.find(reason) != std::string::npos) << message;
  }
  return testing::AssertionFailure() << "the flags were taken";
}

TEST(Flags, TheToleranceIsTheLargerOfTheTwo) {
  EXPECT_FALSE(parse_compare_flags({}).has_tolerance());
  EXPECT_TRUE(parse_compare_flags({"float_tolerance", "0"}).has_tolerance());
  const Flags both = {"float_absolute_tolerance", "99.5", "float_relative_tolerance", "0.999"};
  EXPECT_EQ(parse_compare_flags(both).tolerance(), 99.5);
}

TEST(Flags, AHugeToleranceIsATypingError) {
  EXPECT_TRUE(refused({"float_tolerance", "1e6"}, "did you mean 1e-6?"));
  EXPECT_TRUE(refused({"float_absolute_tolerance", "1e+06"}, "did you mean 1e-6?"));
  EXPECT_TRUE(refused({"float_relative_tolerance", "1"}, "below 1"));
  EXPECT_TRUE(refused({"float_absolute_tolerance", "100"}, "below 100"));
}

TEST(Flags, EachMistakeIsNamed) {
  EXPECT_TRUE(refused({"ignore_case"}, "unknown checker flag \"ignore_case\""));
  EXPECT_TRUE(refused({"case_sensitive", "case_sensitive"}, "given twice"));
  EXPECT_TRUE(refused({"float_tolerance", "0", "float_tolerance", "0"}, "given twice"));
  EXPECT_TRUE(refused({"float_tolerance", "0", "float_absolute_tolerance", "0"}, "combined"));
  EXPECT_TRUE(refused({"float_relative_tolerance", "0", "float_tolerance", "0"}, "combined"));
  EXPECT_TRUE(refused({"float_tolerance"}, "needs a value"));
  EXPECT_TRUE(refused({"float_tolerance", "-1e-6"}, "negative"));
  EXPECT_TRUE(refused({"float_tolerance", "nan"}, "not a number"));
  EXPECT_TRUE(refused({"float_tolerance", ""}, "not a number"));
}

}  // namespace
}  // namespace judge
