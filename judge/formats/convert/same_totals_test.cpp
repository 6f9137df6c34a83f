#include "judge/formats/convert/same_totals.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

Suite suite_scored_by(Aggregate aggregate) {
  Suite suite;
  suite.tests.resize(3);
  suite.scoring = {.name = "all", .points = 90, .test_points = 90, .tests = {0, 1, 2}};
  if (aggregate != Aggregate::min) let_each_test_count(suite.scoring, aggregate);
  return suite;
}

TEST(SameTotals, TheOrderOfTheTestsMayDiffer) {
  const Suite original = suite_scored_by(Aggregate::average);
  EXPECT_TRUE((Copy{original, original, {2, 0, 1}}.has_same_totals()));
}

TEST(SameTotals, AnotherRuleOrALostTestIsNoticed) {
  const Suite original = suite_scored_by(Aggregate::min);
  EXPECT_FALSE((Copy{original, suite_scored_by(Aggregate::average), {0, 1, 2}}.has_same_totals()));
  EXPECT_FALSE((Copy{original, original, {0, 1, 1}}.has_same_totals()));
}

TEST(SameTotals, LostCreditIsNoticedOnlyIfThereCanBeAny) {
  const Suite original = suite_scored_by(Aggregate::min);
  Suite whole = original;
  whole.scoring.aggregate = Aggregate::whole;
  EXPECT_TRUE((Copy{original, whole, {0, 1, 2}, {}, Credit::none}.has_same_totals()));
  EXPECT_FALSE((Copy{original, whole, {0, 1, 2}, {}, Credit::share}.has_same_totals()));
}

TEST(SameTotals, TheSystemsOwnRuleDecides) {
  const Suite original = suite_scored_by(Aggregate::min);
  const JudgingSystem generous{
      .total = [](const Group& root, const std::vector<TestResult>&) { return root.points; }};
  EXPECT_FALSE((Copy{original, original, {0, 1, 2}, generous}.has_same_totals()));
}

TEST(SameTotals, ASystemWithoutScoresMayAcceptOnlyFullMarks) {
  const Suite original = suite_scored_by(Aggregate::min);
  const Copy copy{original, original, {0, 1, 2}, {.has_scores = false}, Credit::share};
  std::vector<TestResult> tests(3, {.verdict = Verdict::accepted});
  EXPECT_TRUE(copy.agrees(1, 90, tests));
  EXPECT_FALSE(copy.agrees(0, 90, tests));
  tests[1].credit = 0.5;
  EXPECT_TRUE(copy.agrees(0, 45, tests));
  EXPECT_FALSE(copy.agrees(1, 45, tests));
}

}  // namespace
}  // namespace judge
