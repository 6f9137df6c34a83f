#include "judge/run/task/protocols.h"

#include <fmt/format.h>

#include "judge/tests/support/support.h"

namespace judge {
namespace {

// The verdict, with its credit if that is partial.
std::string testlib_says(int code, const std::string& errors, double full_points = 100,
                         const std::string& output = "") {
  const ActionResult run{{.code = code}, DataFile::holding(output), DataFile::holding(errors)};
  const CheckerResult result =
      rules_of(Protocol::testlib).read(run, {.full_points = full_points}).value_or(CheckerResult{});
  return std::string(code_of(result.verdict)) +
         (result.credit == 1 ? "" : fmt::format(" {}", result.credit));
}

TEST(Testlib, EachResultHasItsCodeAndWords) {
  EXPECT_EQ(testlib_says(0, "ok 3 numbers"), "AC");
  EXPECT_EQ(testlib_says(1, "wrong answer 1st numbers differ"), "WA");
  EXPECT_EQ(testlib_says(2, "wrong output format Extra information"), "WA");
  EXPECT_EQ(testlib_says(8, "unexpected eof"), "WA");
  EXPECT_EQ(testlib_says(3, "FAIL the jury is worse"), "JE");
  EXPECT_EQ(testlib_says(7, "points 25.0 good"), "AC 0.25");
  EXPECT_EQ(testlib_says(7, "points 0"), "WA");
  EXPECT_EQ(testlib_says(7, "points 101"), "JE");
  EXPECT_EQ(testlib_says(7, "points points_info=x"), "JE");
}

TEST(Testlib, PartiallyCorrectMayHaveAnyExitCode) {
  for (const int share : {1, 2, 3, 4, 7, 8, 42, 99}) {
    const std::string said = fmt::format("partially correct ({}) fair", share);
    EXPECT_EQ(testlib_says(share, said), fmt::format("AC {}", share / 100.0));
    EXPECT_EQ(testlib_says(50 + share, said), fmt::format("AC {}", share / 100.0));
  }
  EXPECT_EQ(testlib_says(0, "partially correct (256)", 512), "AC 0.5");
}

TEST(Testlib, PartiallyCorrectIsNeverFullMarksByDefault) {
  EXPECT_EQ(testlib_says(0, "partially correct (0) not the best", 1), "WA");
  EXPECT_EQ(testlib_says(1, "partially correct (1)", 1), "JE");
  EXPECT_EQ(testlib_says(0, "ok so far\ndebug: 5 partially correct (0)"), "WA");
  EXPECT_EQ(testlib_says(0, std::string(3 * mebibyte, '.') + "\npartially correct (0)"), "WA");
}

TEST(Testlib, ASubmissionThatIsQuotedCannotChooseItsVerdict) {
  EXPECT_EQ(testlib_says(1, "read:\npartially correct (1)\nwrong answer no"), "WA");
}

TEST(Testlib, ACopyThatAlwaysExitsWithZeroIsNotBelieved) {
  EXPECT_EQ(testlib_says(0, "translate:wrong", 1, "0.0\n"), "JE");
  EXPECT_EQ(testlib_says(0, "wrong answer no"), "JE");
}

TEST(Testlib, AReportFileHidesTheVerdictSoItIsRefused) {
  EXPECT_THAT(error_from([] { testlib_says(0, "See file to check exit message\n"); }),
              HasSubstr("\"arguments\""));
}

}  // namespace
}  // namespace judge
