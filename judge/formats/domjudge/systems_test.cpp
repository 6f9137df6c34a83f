#include "judge/formats/domjudge/systems.h"

#include "judge/model/problem.h"
#include "judge/model/scoring.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

const TestResult whole_test{.verdict = Verdict::accepted};
const TestResult half_test{.verdict = Verdict::accepted, .credit = 0.5};
const TestResult failed_test{.verdict = Verdict::wrong_answer};

Group data_folder(Aggregate aggregate, std::vector<std::size_t> tests,
                  std::vector<Group> below = {}) {
  return {.name = "",
          .points = 100,
          .test_points = 40,
          .aggregate = aggregate,
          .tests = std::move(tests),
          .groups = std::move(below)};
}

double total_in_domjudge(const Group& root, const std::vector<TestResult>& tests) {
  return domjudge_systems().front().total(root, tests);
}

TEST(DomjudgeScoring, ARejectedTestDoesNotCountBesideOneThatWroteAScore) {
  EXPECT_EQ(total_in_domjudge(data_folder(Aggregate::min, {0, 1}), {half_test, failed_test}), 20);
}

TEST(DomjudgeScoring, AFolderWithoutScoresEarnsItsAcceptScoreOnce) {
  EXPECT_EQ(total_in_domjudge(data_folder(Aggregate::sum, {0, 1}), {whole_test, whole_test}), 40);
  EXPECT_EQ(total_in_domjudge(data_folder(Aggregate::sum, {0, 1}), {whole_test, failed_test}), 0);
}

TEST(DomjudgeScoring, WithAFolderForEachTestEveryTestCounts) {
  const std::vector<Group> each{data_folder(Aggregate::sum, {0}), data_folder(Aggregate::sum, {1})};
  EXPECT_EQ(total_in_domjudge(data_folder(Aggregate::min, {}, each), {half_test, failed_test}), 0);
  EXPECT_EQ(total_in_domjudge(data_folder(Aggregate::sum, {}, each), {half_test, whole_test}), 60);
}

TEST(DomjudgeScoring, AReleaseNeedsEveryTestAndPassesNoFoldersFlags) {
  Suite suite;
  suite.tests.resize(2, {.label = {}, .checker_options = {.arguments = {"40"}}});
  domjudge_systems().back().adjust(suite, Problem{});
  EXPECT_THAT(suite.tests[1].checker_options.arguments, IsEmpty());
  EXPECT_GT(tally(suite.scoring, {whole_test, whole_test}).score, 0);
  EXPECT_EQ(tally(suite.scoring, {whole_test, failed_test}).score, 0);
}

}  // namespace
}  // namespace judge
