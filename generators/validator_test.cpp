#include "validator.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

namespace judge {
namespace {

using Format = void (*)(Validator&);

int validate(Format format, const std::string& input, const char* argument = "--other") {
  const char* const argv[] = {"validator", argument};
  Validator in(2, argv, input);
  format(in);
  return in.finish();
}

std::string report_of(Format format, const std::string& input, const char* argument = "--report") {
  testing::internal::CaptureStdout();
  EXPECT_EQ(validate(format, input, argument), 42);
  return testing::internal::GetCapturedStdout();
}

// `message` is a regular expression.
void expect_exit(int code, Format format, const std::string& input, const char* message) {
  EXPECT_EXIT(std::exit(validate(format, input)), testing::ExitedWithCode(code), message) << input;
}

void expect_invalid(Format format, const std::string& input, const char* message) {
  expect_exit(43, format, input, message);
}

void short_array(Validator& in) {
  const auto n = in.integer("n", 1, 3);
  in.newline();
  const auto a = in.integers("a", n, -9, 9);
  in.require(a.back() != 7, "the last a must not be 7");
  in.derived("ends", a.front() + a.back(), -10, 10);
  in.property("flat", a.front() == a.back());
  in.newline();
}

void one_decimal(Validator& in) { in.decimal("p", -0.1, 1, 30); }

void some_text(Validator& in) {
  in.one_of("verb", {"add", "remove"});
  in.space();
  in.word("key", 1, 3, lowercase);
  in.space();
  in.line("note", 0, 10);
  in.newline();
}

TEST(Validator, ComposesFromWishesMovedIntoTheirBounds) {
  EXPECT_EQ(report_of(short_array, "@a\n=-50\n=4\n@n\n=99\n", "--compose"),
            "integer n 1 3 \n=3\n/\ninteger a -9 9 \n=-9\n_\n=4\n_\n=0\n/\n");
}

TEST(Validator, ComposesPastABrokenRuleAndMarksIt) {
  EXPECT_EQ(report_of(short_array, "@n\n=2\n@a\n=0\n=7\n", "--compose"),
            "integer n 1 3 \n=2\n/\ninteger a -9 9 \n=0\n_\n=7\n!\n/\n");
}

TEST(Validator, ComposesTextsAndDecimals) {
  EXPECT_EQ(report_of(some_text, "@verb\n=remove\n@key\n=wxyz\n@note\n=a b\n", "--compose"),
            "option verb 0 0 add remove \n=remove\n_\ntext key 1 3 abcdefghijklmnopqrstuvwxyz\n"
            "=wxy\n_\nline note 0 10 \n=a b\n/\n");
  EXPECT_EQ(report_of(one_decimal, "@p\n=-3.5\n", "--compose"), "decimal p -0.1 1 30\n=-0.1\n");
}

TEST(Validator, ReportsEachNameInOrderOfFirstReading) {
  EXPECT_EQ(report_of(short_array, "3\n0 -9 4\n"),
            "value n 1 3 3 3\nvalue a -9 9 -9 4\nvalue ends -10 10 4 4\nproperty flat 0\n");
}

TEST(Validator, IsSilentUnlessAskedToReport) {
  EXPECT_EQ(report_of(short_array, "1\n0\n", "--other"), "");
}

TEST(Validator, RepeatedNamesKeepTheLoosestBoundsAndOnlyLastingProperties) {
  const Format twice = [](Validator& in) {
    in.property("odd", in.integer("x", 0, 5) % 2 == 1);
    in.space();
    in.property("odd", in.integer("x", 2, INT64_MAX) % 2 == 1);
  };
  EXPECT_EQ(report_of(twice, "4 3"), "value x 0 9223372036854775807 3 4\nproperty odd 0\n");
}

TEST(Validator, AFaultHasItsPlaceWhatWasExpectedAndWhatWasFound) {
  expect_invalid(short_array, "2\n1 10\n",
                 R"(^line 2, column 3: expected a \(an integer from -9 to 9\), found "10")");
  expect_invalid(short_array, "2\n9 9\n", "expected ends .from -10 to 10., found 18");
}

TEST(Validator, ABrokenRuleReadsAsAFailure) {
  expect_invalid(
      short_array, "2\n1 7\n",
      R"(^line 2, column 3: failed the check "the last a must not be 7", after reading "7")");
}

void date_and_list(Validator& in) {
  in.separators("-,");
  in.integer("year", -50, 3000);
  in.separator('-');
  in.word("month", 3, 3, lowercase);
  in.separator('\t');
  in.integers("a", 2, -9, 9, ',');
}

TEST(Validator, ReadsOtherSeparators) {
  EXPECT_EQ(report_of(date_and_list, "-44-mar\t-1,2"),
            "value year -50 3000 -44 -44\nvalue month 3 3 3 3\nvalue a -9 9 -1 2\n");
  expect_invalid(date_and_list, "44,mar\t1,2", R"(column 3: expected "-", found ",")");
  expect_invalid(date_and_list, "44-mar\t1 2", R"(column 9: expected ",", found a space)");
}

TEST(Validator, AFixedNumberHasExactlyItsDecimals) {
  const Format price = [](Validator& in) { in.fixed("p", 0, 10, 2); };
  EXPECT_EQ(report_of(price, "2.50"), "value p 0 10 2.5 2.5\n");
  for (const char* token : {"2.5", "2", "2.500"})
    expect_invalid(price, token, "exactly 2 decimals");
}

TEST(Validator, ReportsAWaivedBoundOnce) {
  const Format waived = [](Validator& in) {
    in.waive_low("m");
    in.integer("m", 0, 9);
    in.waive_low("m");
  };
  EXPECT_EQ(report_of(waived, "4"), "value m 0 9 4 4\nwaived m low\n");
}

TEST(Validator, AnIntegerHasOneSpelling) {
  for (const std::string token :
       {"01", "-0", "+1", "-01", "-", "1.0", "1e0", "0x1", "-10", "18446744073709551617"}) {
    expect_invalid(short_array, "1\n" + token + "\n", "line 2, column 1: expected a ");
  }
}

TEST(Validator, WhiteSpaceIsExact) {
  expect_invalid(short_array, "", "line 1, column 1: .* found the end of the input");
  expect_invalid(short_array, "1\r\n1\r\n", "expected a line end, found a carriage return");
  expect_invalid(short_array, "1 \n1\n", "line 1, column 2: expected a line end, found a space");
  expect_invalid(short_array, "2\n1  1\n", "line 2, column 3: expected a .* found a space");
  expect_invalid(short_array, "2\n1\t1\n", "expected a space, found a tab");
  expect_invalid(short_array, "1\n1", "expected a line end, found the end of the input");
  expect_invalid(short_array, "1\n1\n\n", "line 3, column 1: expected the end of the input");
}

TEST(Validator, WhatWasFoundIsEscapedAndShortened) {
  expect_invalid(short_array, "\x1b[2J", R"(found "\\x1b\[2J")");
  expect_invalid(short_array, std::string(1000, '9'), R"(found "9{40}"\.\.\.)");
}

TEST(Validator, DecimalBoundsAreInclusiveAndExact) {
  EXPECT_EQ(report_of(one_decimal, "-0.10"), "value p -0.1 1 -0.1 -0.1\n");
  EXPECT_EQ(validate(one_decimal, "1.000"), 42);
  EXPECT_EQ(validate(one_decimal, "0.99999999999999999999"), 42);
  expect_invalid(one_decimal, "1.00000000000000000001", "expected p");
  expect_invalid(one_decimal, "-0.10000000000000000001", "expected p");
}

TEST(Validator, ADecimalIsPlain) {
  for (const char* token : {".5", "1.", "00.5", "-0.0", "1e-1", "nan", "0,5", ""}) {
    expect_invalid(one_decimal, token, "expected p");
  }
  expect_invalid(one_decimal, "0." + std::string(31, '1'), "at most 30 decimals");
}

TEST(Validator, TextIsReportedByItsLength) {
  EXPECT_EQ(report_of(some_text, "add ab x y\n"),
            "value verb 3 6 3 3\nvalue key 1 3 2 2\nvalue note 0 10 3 3\n");
}

TEST(Validator, TextKeepsToItsOptionsAlphabetAndLength) {
  expect_invalid(some_text, "Add ab \n", "expected verb .one of add remove.");
  expect_invalid(some_text, "add aB \n", "line 1, column 6: expected key .* found \"B\"");
  expect_invalid(some_text, "add abcd \n", "expected key .from 1 to 3 characters.");
  expect_invalid(some_text, "add a x\r\n", "column 8: expected note .* found a carriage return");
}

TEST(Validator, AMisusedNameIsTheValidatorsFaultNotTheInputs) {
  const Format spaced = [](Validator& in) { in.property("is a tree", true); };
  const Format reused = [](Validator& in) { in.property("n", in.integer("n", 1, 1) == 1); };
  expect_exit(2, spaced, "", "without spaces");
  expect_exit(2, reused, "1", "two kinds");
}

}  // namespace
}  // namespace judge
