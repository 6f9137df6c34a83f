#include "judge/report/junit.h"

#include <pugixml.hpp>

#include "judge/base/text.h"
#include "judge/tests/support/results.h"

namespace judge {
namespace {

std::string in_junit(const std::vector<Result>& results, const char* xpath) {
  pugi::xml_document document;
  EXPECT_TRUE(document.load_string(report_of(write_junit, results).c_str()));
  return pugi::xpath_query(xpath).evaluate_string(document);
}

TEST(Junit, ItsCountsAreThoseOfItsCases) {
  EXPECT_EQ(in_junit(mixed_results(), "concat(/*/@tests, ' ', /*/@failures, ' ', /*/@errors)"),
            "22 2 1");
  EXPECT_EQ(in_junit(mixed_results(),
                     "concat(count(//testcase), ' ', count(//failure), ' ', count(//error))"),
            "22 2 1");
  EXPECT_EQ(in_junit(mixed_results(), "concat(count(//skipped), ' ', sum(//@skipped))"), "8 8");
}

TEST(Junit, AFailureHasItsAccount) {
  EXPECT_EQ(in_junit({wrong_result("a")}, "//failure/@message"), "wrong answer: expected 42");
  EXPECT_THAT(in_junit({wrong_result("a")}, "//failure"), HasSubstr("actual:\n41"));
}

TEST(Junit, ACompileErrorIsAFailureAndAJudgeErrorIsAnError) {
  EXPECT_EQ(in_junit(mixed_results(), "//testcase[@name='compile']/failure"), "eve.cpp:1: no main");
  EXPECT_EQ(in_junit(mixed_results(), "//testcase[@name='judge']/error"), "the disk is full");
}

TEST(Junit, APartialScoreFailsEvenIfEveryTestPassed) {
  Result result = accepted_result("a");
  result.score = 100;
  EXPECT_EQ(in_junit({result}, "//failure/@message"), "scored 100 / 120");
}

TEST(Junit, AnyBytesStayTextThatXmlAllows) {
  const std::string xml =
      report_of(write_junit, {hostile_result(), wrong_result("a", std::string("\0\uFFFF", 4))});
  EXPECT_EQ(xml, printable_lines(xml));
  EXPECT_THAT(xml, AllOf(Not(HasSubstr("<img")), HasSubstr(R"(\x00\xef\xbf\xbf)")));
  EXPECT_EQ(in_junit({hostile_result()}, "//testcase/@name"), hostile_as_shown);
  EXPECT_THAT(in_junit({hostile_result()}, "//failure"), HasSubstr(hostile_as_shown));
}

TEST(Junit, AnIgnoredFileIsASkippedCase) {
  EXPECT_THAT(report_of(write_junit, {accepted_result("ann.c")}, {{"zed/<a>.pdf", "a link"}}),
              AllOf(HasSubstr(R"(name="judge" tests="5")"), HasSubstr(R"(name="zed/&lt;a)"),
                    HasSubstr(R"(<skipped message="a link")")));
}

}  // namespace
}  // namespace judge
