#include "judge/model/standings.h"

#include "judge/base/error.h"
#include "judge/model/scoring.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

using testing::ElementsAre;
using testing::Pair;

const ContestMark right_mark{Verdict::accepted, 100, 100, false, true};
const ContestMark wrong_mark{Verdict::wrong_answer, 0, 100};
const ContestMark unbuilt_mark{Verdict::compile_error, 0, 100};
const ContestMark error_mark{};

Contest two_problems(Ranking ranking) {
  return {.problems = {{"A", "a"}, {"B", "b"}}, .ranking = ranking};
}

ContestMark partial_mark(double first, double second) {
  return {Verdict::wrong_answer, first + second, 100, false, false, {first, second}};
}

// Each row's person and rank.
std::vector<std::pair<int, int>> ranks_of(const std::vector<ContestStanding>& rows) {
  std::vector<std::pair<int, int>> ranks;
  ranks.reserve(rows.size());
  for (const ContestStanding& row : rows) ranks.emplace_back(row.person, row.rank);
  return ranks;
}

TEST(Standings, OnlyRejectedTriesBeforeASolveCostPenalty) {
  const ContestStanding row = standings(two_problems(Ranking::icpc), 1,
                                        {{0, 0, 1, &wrong_mark},
                                         {0, 0, 2, &unbuilt_mark},
                                         {0, 0, 3, &error_mark},
                                         {0, 0, 4, nullptr},
                                         {0, 1, 5, &wrong_mark},
                                         {0, 0, 30, &right_mark},
                                         {0, 0, 31, &wrong_mark},
                                         {0, 0, 32, nullptr}})[0];
  EXPECT_EQ(row.total, 1);
  EXPECT_EQ(row.penalty, 50);
  EXPECT_EQ(row.cells[0].tries, 2);
  EXPECT_EQ(row.cells[0].pending, 2);
  EXPECT_EQ(row.cells[0].solved_minute, 30);
}

TEST(Standings, IcpcGoesBySolvesThenPenaltyThenTheLastSolve) {
  const auto rows = standings(two_problems(Ranking::icpc), 6,
                              {{1, 0, 1, &right_mark},
                               {2, 0, 10, &right_mark},
                               {3, 0, 20, &right_mark},
                               {4, 0, 30, &right_mark},
                               {3, 1, 40, &right_mark},
                               {4, 1, 40, &right_mark},
                               {2, 1, 50, &right_mark}});
  EXPECT_THAT(ranks_of(rows),
              ElementsAre(Pair(3, 1), Pair(2, 2), Pair(4, 3), Pair(1, 4), Pair(0, 5), Pair(5, 5)));
}

TEST(Standings, TheBestOfEachSubtaskAddsUpOnlyUnderThatRule) {
  const ContestMark first = partial_mark(30, 0);
  const ContestMark second = partial_mark(0, 70);
  const std::vector<Try> tries{{0, 0, 1, &first}, {0, 0, 2, &unbuilt_mark}, {0, 0, 3, &second}};
  const ContestStanding joined = standings(two_problems(Ranking::best_subtasks), 1, tries)[0];
  EXPECT_EQ(joined.total, 100);
  EXPECT_EQ(joined.cells[0].solved_minute, 3);
  EXPECT_EQ(joined.cells[1].score, std::nullopt);
  EXPECT_EQ(standings(two_problems(Ranking::best_submission), 1, tries)[0].total, 70);
}

TEST(Standings, SubtasksOfAnotherVersionAreNotJoined) {
  const ContestMark before = partial_mark(0, 70);
  const ContestMark after = partial_mark(70, 0);
  EXPECT_EQ(standings(two_problems(Ranking::best_subtasks), 1,
                      {{0, 0, 1, &before, "old"}, {0, 0, 2, &after, "new"}})[0]
                .total,
            70);
}

TEST(Standings, RoundingNoiseBreaksNoTie) {
  const ContestMark tenth = partial_mark(0.1, 0);
  const ContestMark fifth = partial_mark(0.2, 0);
  const ContestMark both = partial_mark(0.3, 0);
  EXPECT_THAT(ranks_of(standings(two_problems(Ranking::best_submission), 2,
                                 {{1, 0, 1, &tenth}, {1, 1, 1, &fifth}, {0, 0, 9, &both}})),
              ElementsAre(Pair(0, 1), Pair(1, 1)));
}

TEST(Standings, WhereTheLeastWinsAFailureComesLast) {
  const ContestMark rejected{Verdict::wrong_answer, 0, HUGE_VAL, true};
  const ContestMark low{Verdict::accepted, 3, HUGE_VAL, true, true};
  const ContestMark high{Verdict::accepted, 8, HUGE_VAL, true, true};
  const auto rows = standings({.problems = {{"A", "a"}}}, 3,
                              {{0, 0, 1, &rejected},
                               {1, 0, 1, &high},
                               {2, 0, 1, &low},
                               {2, 0, 2, &high},
                               {2, 0, 3, &rejected}});
  EXPECT_THAT(ranks_of(rows), ElementsAre(Pair(2, 1), Pair(1, 2), Pair(0, 3)));
  EXPECT_EQ(rows[0].total, 3);
}

TEST(Standings, AScoreOfWhichLessIsBetterIsNotAddedToOthers) {
  Suite least;
  least.scoring.lower_is_better = true;
  const Suite usual;
  EXPECT_THROW(check_rankable(two_problems(Ranking::best_subtasks), {&usual, &least}), UsageError);
  EXPECT_NO_THROW(check_rankable(two_problems(Ranking::icpc), {&usual, &least}));
}

class SubtaskScores : public testing::Test {
 protected:
  SubtaskScores() {
    const auto leaf = [](const char* name, double points, std::size_t test) {
      return Group{.name = name, .points = points, .test_points = points, .tests = {test}};
    };
    Group secret{.name = "secret", .points = 100};
    secret.groups = {
        leaf("small", 30, 0),
        {.name = "large", .points = 70, .groups = {leaf("x", 70, 1), leaf("y", 70, 2)}}};
    let_each_test_count(secret, Aggregate::sum);
    root_.groups = {secret};
    let_each_test_count(root_, Aggregate::sum);
  }

  std::vector<double> after_failing(std::size_t test) const {
    Result result;
    result.tests.assign(3, {.verdict = Verdict::accepted});
    result.tests[test].verdict = Verdict::wrong_answer;
    const Tally total = tally(root_, result.tests);
    result.score = total.score;
    result.groups = total.groups;
    return contest_mark_of(result, root_).subtasks;
  }

  Group root_{.name = "all", .points = 100};
};

TEST_F(SubtaskScores, AreThoseOfTheHighestGroupsThatAreNoSums) {
  EXPECT_THAT(after_failing(0), ElementsAre(0, 70));
  EXPECT_THAT(after_failing(2), ElementsAre(30, 0));
}

TEST_F(SubtaskScores, AreNoneIfAFailureCostsThemAll) {
  root_.scores_when_failed = false;
  EXPECT_THAT(after_failing(2), testing::IsEmpty());
}

TEST(ContestLetters, SkipThoseTakenAndGoOnAfterZ) {
  Contest contest{.problems = {{"", "x"}, {"a", "y"}, {"", "z"}}};
  fill_in_letters(contest);
  EXPECT_EQ(contest.problems, (std::vector<ContestProblem>{{"B", "x"}, {"a", "y"}, {"C", "z"}}));
  EXPECT_EQ(letter_at(26), "AA");
}

}  // namespace
}  // namespace judge
