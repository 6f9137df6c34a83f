#include "judge/verify/time_checks.h"

#include "judge/scoring/summary.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

using testing::FieldsAre;
using testing::Optional;
using enum Check::Status;

// Three nested groups, each with one more test, under a limit of 2 s.
Suite nested_suite() {
  Suite suite;
  suite.limits.time_s = 2;
  suite.tests = {{{"small"}}, {{"medium"}}, {{"large"}}};
  suite.scoring = {
      .name = "",
      .points = 100,
      .aggregate = Aggregate::sum,
      .stops_at_failure = false,
      .scores_when_failed = true,
      .groups = {{.name = "small", .points = 20, .test_points = 20, .tests = {0}},
                 {.name = "medium", .points = 30, .test_points = 30, .tests = {0, 1}},
                 {.name = "full", .points = 50, .test_points = 50, .tests = {0, 1, 2}}}};
  return suite;
}

SolutionRun timed(std::vector<Expectation> expectations, const std::vector<double>& seconds,
                  TimeRole role = TimeRole::none) {
  const Suite suite = nested_suite();
  SolutionRun run{{"a.cpp", {}, std::move(expectations), role},
                  blank_result(suite, labels_of(suite), {})};
  for (const double time_s : seconds)
    run.result.tests.push_back(
        {.verdict = time_s > 2 ? Verdict::time_limit : Verdict::accepted, .cpu_ms = 1000 * time_s});
  summarize(run.result, suite, {});
  return run;
}

SolutionRun in_folder(const std::string& folder, const std::vector<double>& seconds,
                      TimeRole role = TimeRole::none) {
  return timed({expectation_of_folder(folder).value_or(Expectation{})}, seconds, role);
}

TimeLimitCheck beside(const SolutionRun& run, double accepted_s = 0.125,
                      const Problem& problem = {}) {
  return check_time_limit(problem, nested_suite(),
                          {in_folder("accepted", {0, 0, accepted_s}, TimeRole::fast_enough), run});
}

TimeLimitCheck limit_for(double accepted_s, double slow_s) {
  return beside(in_folder("time_limit_exceeded", {0, 0, slow_s}, TimeRole::too_slow), accepted_s);
}

TEST(TimeLimit, PassesWithRoomOnBothSides) {
  EXPECT_EQ(limit_for(1, 3).check.status(), Check::Status::passed);
}

TEST(TimeLimit, SuggestsOneThatHasRoom) {
  EXPECT_EQ(limit_for(1.4, 3).suggested_s, 3);
  EXPECT_EQ(limit_for(0.1, 2.2).suggested_s, 1);
  EXPECT_EQ(limit_for(0.1, 0.9).suggested_s, 0.5);
}

TEST(TimeLimit, SaysSoIfNoneHas) {
  const TimeLimitCheck result = limit_for(0.9, 2.2);
  EXPECT_EQ(result.suggested_s, std::nullopt);
  EXPECT_THAT(result.check.findings.back().message, HasSubstr("no time limit leaves room"));
}

TEST(TimeLimit, WarnsOfEachGroupThatAPartialSolutionOnlyJustPassesOrFails) {
  EXPECT_THAT(
      beside(in_folder("partially_accepted", {1.5, 2.5, 4})).check.findings,
      ElementsAre(FieldsAre(warning, HasSubstr("uses 75% of the limit in the group small;")),
                  FieldsAre(warning, HasSubstr("only 125% of the limit in the group medium;")),
                  FieldsAre(warning, HasSubstr("no time limit leaves room"))));
  EXPECT_EQ(beside(in_folder("partially_accepted", {1, 3, 4})).check.status(), passed);
}

TEST(TimeLimit, SuggestsOneThatLeavesAPartialSolutionItsGroups) {
  EXPECT_EQ(beside(in_folder("partially_accepted", {0.2, 0.7, 2.5})).suggested_s, 1.5);
}

TEST(TimeLimit, LetsAGroupGoEitherWayWithinADeclaredRange) {
  EXPECT_EQ(beside(timed({{.score = Range{20, 50}}}, {0.5, 1.9, 4})).check.status(), passed);
  EXPECT_EQ(beside(timed({{.score = Range{50, 50}}}, {0.5, 1.9, 4})).check.status(), warning);
}

TEST(TimeLimit, FailsForADeclaredGroupButNotInAPackage) {
  const SolutionRun run = timed({{.score = Range{30, 30}, .group = "medium"}}, {0.5, 1.9, 2.1});
  EXPECT_THAT(beside(run).check.findings,
              ElementsAre(FieldsAre(failed, HasSubstr("in the group medium;")),
                          FieldsAre(failed, HasSubstr("try a time limit of 4 s"))));
  Problem package;
  package.policy = Policy::for_packages();
  EXPECT_EQ(beside(run, 0.125, package).check.status(), warning);
}

TEST(TimeLimit, GivesTheRangeInWhichEveryExpectationHolds) {
  const Expectation fifty{.score = Range{50, 50}};
  EXPECT_THAT(beside(timed({fifty}, {0.25, 0.5, 2.5})).range_s,
              Optional(FieldsAre(0.5, 2.5, false)));
  EXPECT_THAT(beside(in_folder("partially_accepted", {0.25, 0.5, 2.5})).range_s,
              Optional(FieldsAre(0.25, 2.5, false)));
  EXPECT_THAT(limit_for(0.5, 3.125).check.summary, HasSubstr("hold from 0.5 s to at least 3.12 s"));
  EXPECT_THAT(beside(timed({}, {1, 1, 9})).check.summary, HasSubstr("hold from 0.13 s up"));
  EXPECT_FALSE(beside(timed({fifty}, {0.25, 0.5, 1})).range_s.has_value());
}

}  // namespace
}  // namespace judge
