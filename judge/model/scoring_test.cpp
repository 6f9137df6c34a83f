#include "judge/model/scoring.h"

#include "judge/model/expectation.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

const TestResult passed{.verdict = Verdict::accepted};
const TestResult failed{.verdict = Verdict::wrong_answer};
const TestResult pending{};

// Tests 0 and 2 are small; test 1 is large.
Group small_and_full() {
  return {.name = "",
          .points = 120,
          .aggregate = Aggregate::sum,
          .stops_at_failure = false,
          .scores_when_failed = true,
          .groups = {{.name = "small", .points = 70, .test_points = 70, .tests = {0, 2}},
                     {.name = "full", .points = 50, .test_points = 50, .tests = {0, 1, 2}}}};
}

TEST(Scoring, AllPointsNeedAllTests) {
  EXPECT_EQ(tally(small_and_full(), {passed, passed, passed}).score, 120);
}

TEST(Scoring, FailingOnlyALargeTestKeepsTheSmallGroup) {
  EXPECT_EQ(tally(small_and_full(), {passed, failed, passed}).score, 70);
}

TEST(Scoring, FailingASmallTestLosesBothGroups) {
  EXPECT_EQ(tally(small_and_full(), {passed, passed, failed}).score, 0);
}

TEST(Scoring, AGroupWithNoTestGivesNothing) {
  EXPECT_EQ(tally({.name = "empty", .points = 10, .test_points = 10}, {}).score, 0);
}

TEST(Scoring, ThirdsAddUpToFullMarks) {
  const Group group{.name = "all",
                    .points = 0.3,
                    .test_points = 0.1,
                    .aggregate = Aggregate::sum,
                    .tests = {0, 1, 2}};
  EXPECT_EQ(tally(group, {passed, passed, passed}).score, 0.3);
}

TEST(Scoring, ATestMattersWhileOneOfItsGroupsIsAlive) {
  EXPECT_THAT(tests_that_matter(small_and_full(), {passed, failed, pending}),
              ElementsAre(true, true, true));
  EXPECT_THAT(tests_that_matter(small_and_full(), {failed, pending, pending}),
              ElementsAre(true, false, false));
}

TEST(Conditions, HoldForEveryValueThatWasRead) {
  const Conditions small{{"n", {.high = 200}}};
  EXPECT_TRUE(meets({{"n", {{1, 200}}}}, small));
  EXPECT_FALSE(meets({{"n", {{1, 201}}}}, small));
  EXPECT_FALSE(meets({{"n", {{1, 1e18L + 1}}}}, {{"n", {.high = 1e18L}}}));
  EXPECT_EQ(describe(small), "n ≤ 200");
}

Result result_with(const std::vector<TestResult>& tests) {
  Result result;
  result.verdict = Verdict::wrong_answer;
  result.tests = tests;
  result.labels = std::make_shared<std::vector<TestLabel>>(
      std::vector<TestLabel>{{.name = "sample/1", .is_sample = true}, {.name = "secret/1"}});
  return result;
}

TEST(Expectations, AFolderDemandsItsVerdictAndForbidsOthers) {
  const Expectation wrong = expectation_of_folder("wrong_answer").value();
  EXPECT_EQ(unmet(wrong, result_with({passed, failed})), std::nullopt);
  EXPECT_EQ(unmet(wrong, result_with({passed, passed})), "gets WA on no test");
  EXPECT_EQ(unmet(wrong, result_with({failed, {.verdict = Verdict::time_limit}})),
            "gets TLE on secret/1, where only AC or WA is allowed");
}

TEST(HidingTests, KeepsOnlyWhatTheSamplesShow) {
  Result result =
      result_with({{.message = "public"}, {.verdict = Verdict::wrong_answer, .message = "secret"}});
  result.message = "secret/1: secret";
  hide_tests(result);
  EXPECT_EQ(result.tests[0].message, "public");
  EXPECT_EQ(result.tests[1].message, "");
  EXPECT_EQ(result.message, "wrong answer on a hidden test");
}

TEST(HidingTests, AFailedSampleIsNamedEvenIfAHiddenTestFailsAlike) {
  const TestResult crash{.verdict = Verdict::runtime_error, .message = "exited with code 1"};
  Result result = result_with({crash, crash});
  const std::string summary = result.labels->front().name + ": " + crash.message;
  result.message = summary;
  hide_tests(result);
  EXPECT_EQ(result.message, summary);
}

}  // namespace
}  // namespace judge
