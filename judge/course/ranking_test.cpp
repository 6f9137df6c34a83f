#include "judge/course/ranking.h"

#include "judge/course/problem_names.h"
#include "judge/model/scoring.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

// One problem, whose two tests are subtasks of 30 and 70 points.
class HeldContest : public testing::Test {
 protected:
  HeldContest() {
    suite_.problem = "sum";
    suite_.scoring = {.name = "all",
                      .points = 100,
                      .groups = {{.name = "small", .points = 30, .test_points = 30, .tests = {0}},
                                 {.name = "large", .points = 70, .test_points = 70, .tests = {1}}}};
    let_each_test_count(suite_.scoring, Aggregate::sum);
  }

  void submit(std::size_t person, std::int64_t minute, bool small, bool large) {
    Result result;
    for (const bool passes : {small, large})
      result.tests.push_back({.verdict = passes ? Verdict::accepted : Verdict::wrong_answer});
    const Tally total = tally(suite_.scoring, result.tests);
    result.labels = std::make_shared<std::vector<TestLabel>>(2);
    result.verdict = total.verdict;
    result.score = total.score;
    result.max_score = 100;
    result.groups = total.groups;
    tries_.push_back({person, 0, minute, {"a.c", "c", {{"a.c", ""}}, {"a.c"}}, result});
  }

  std::vector<GradebookRow> rows(Ranking ranking) {
    graded_ = course_of({.problems = {{"A", "sum"}}, .ranking = ranking}, {&suite_}, {"ann", "bo"},
                        tries_);
    return make_gradebook(graded_.course, graded_.results).rows;
  }

  Suite suite_;
  std::vector<GradedTry> tries_;
  GradedCourse graded_;
};

TEST_F(HeldContest, TheMarksJoinSubtasksAsTheScoreboardDoes) {
  submit(0, 1, false, true);
  submit(1, 2, true, false);
  submit(1, 3, false, true);
  const std::vector<GradebookRow> joined = rows(Ranking::best_subtasks);
  EXPECT_EQ(joined[1].total, 100);
  EXPECT_EQ(joined[1].rank, 1);
  EXPECT_EQ(joined[0].rank, 2);
  EXPECT_EQ(rows(Ranking::best_submission)[0].rank, 1);
}

TEST_F(HeldContest, ThePenaltyComesFromTheTimes) {
  submit(0, 1, true, false);
  submit(0, 2, true, true);
  submit(1, 15, true, true);
  const std::vector<GradebookRow> ranked = rows(Ranking::icpc);
  EXPECT_EQ(ranked[0].penalty_minutes, 22);
  EXPECT_EQ(ranked[0].rank, 2);
}

TEST_F(HeldContest, AJudgeErrorLeavesNoRank) {
  submit(0, 1, true, true);
  tries_[0].result.verdict = Verdict::judge_error;
  tries_[0].result.score.reset();
  EXPECT_EQ(rows(Ranking::best_submission)[0].rank, std::nullopt);
}

TEST_F(HeldContest, AJudgeErrorMovesNobodyUp) {
  submit(0, 1, false, true);
  submit(0, 2, true, true);
  tries_[1].result.verdict = Verdict::judge_error;
  tries_[1].result.score.reset();
  submit(1, 3, true, false);
  EXPECT_EQ(rows(Ranking::best_submission)[1].rank, 2);
}

TEST_F(HeldContest, AJudgeErrorBesideFullMarksCostsNothing) {
  submit(0, 1, true, true);
  submit(0, 2, true, true);
  tries_[1].result.verdict = Verdict::judge_error;
  tries_[1].result.score.reset();
  const GradebookRow row = rows(Ranking::icpc)[0];
  EXPECT_EQ(row.total, 100);
  EXPECT_EQ(row.rank, 1);
}

TEST(ProblemLetters, NameAProblemAloneOrAsACapitalAtTheEnd) {
  Problem problem;
  problem.id = "sum";
  ProblemNames names;
  names.add(problem, true, "B");
  for (const char* const name : {"b", "B", "Problem_b", "taskB"})
    EXPECT_THAT(names.named_by(name), ElementsAre("sum")) << name;
  EXPECT_THAT(names.mentioned_in("ann_B"), ElementsAre("sum"));
  EXPECT_THAT(names.mentioned_in("b_tree"), IsEmpty());
  EXPECT_THAT(names.mentioned_in("plan_b"), IsEmpty());
}

}  // namespace
}  // namespace judge
