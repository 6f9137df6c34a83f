#include "judge/model/standings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

#include "judge/base/error.h"
#include "judge/model/scoring.h"

namespace judge {
namespace {

using StandingCell = ContestStanding::Cell;

// A subtask is the highest group that does more than add other groups up.
void add_subtask_scores(const Group& group, const Result& result,
                        const std::vector<const Group*>& shown, std::vector<double>& scores) {
  if (group.aggregate == Aggregate::sum && !group.is_custom && group.tests.empty()) {
    for (const Group& member : group.groups) {
      if (member.counts) add_subtask_scores(member, result, shown, scores);
    }
  } else if (const auto found = std::ranges::find(shown, &group); found != shown.end()) {
    scores.push_back(result.groups[found - shown.begin()].score);
  } else {
    scores.push_back(tally(group, result.tests).score);
  }
}

// A stored result may be from before the problem changed.
bool is_graded_by(const Result& result, const std::vector<const Group*>& shown) {
  return std::ranges::equal(shown, result.groups, [&](const Group* group, const GroupResult& got) {
    return group->name == got.name &&
           (group->tests.empty() || group->tests.back() < result.tests.size());
  });
}

void require_summable(const Contest& contest, std::size_t problem) {
  if (contest.ranking == Ranking::icpc || contest.problems.size() == 1) return;
  throw UsageError(fmt::format(
      "in {} the least score is the best, so it cannot be added to other problems' scores; rank "
      "it alone, or by ICPC's rule",
      contest.problems.at(problem).argument));
}

void keep_best_score(const ContestMark& mark, StandingCell& cell) {
  if (!mark.score) return;
  // As in `is_worst_of_all`.
  if (mark.lower_is_better && mark.verdict != Verdict::accepted && *mark.score == 0) return;
  if (!cell.score || (mark.lower_is_better ? *mark.score < *cell.score : *mark.score > *cell.score))
    cell.score = mark.score;
}

// `best` has each subtask's best score so far.
void keep_best_subtasks(const ContestMark& mark, std::vector<double>& best, StandingCell& cell) {
  if (mark.subtasks.empty() || mark.lower_is_better) return;
  if (best.size() != mark.subtasks.size()) best = mark.subtasks;
  double sum = 0;
  for (std::size_t i = 0; i < best.size(); ++i)
    sum += best[i] = std::max(best[i], mark.subtasks[i]);
  const bool is_full = as_shown(sum) >= as_shown(mark.max_score);
  cell.score = std::max(cell.score.value_or(sum), is_full ? mark.max_score : sum);
  cell.is_full |= is_full && mark.max_score > 0;
}

// The least is the best.
using RankKey = std::tuple<double, std::int64_t, std::int64_t>;

RankKey add_up(const Contest& contest, bool least_wins, ContestStanding& row) {
  std::int64_t last_solve = 0;
  for (const StandingCell& cell : row.cells) {
    if (contest.ranking != Ranking::icpc) {
      row.total += cell.score.value_or(0);
    } else if (cell.solved_minute) {
      ++row.total;
      row.penalty +=
          *cell.solved_minute + static_cast<std::int64_t>(cell.tries - 1) * contest.penalty_minutes;
      last_solve = std::max(last_solve, *cell.solved_minute);
    }
  }
  row.total = as_shown(row.total);
  if (least_wins) return {row.cells.front().score ? row.total : HUGE_VAL, 0, 0};
  return {-row.total, row.penalty, last_solve};
}

}  // namespace

ContestMark contest_mark_of(const Result& result, const Group& scoring) {
  ContestMark mark{result.verdict, result.score, result.max_score, result.lower_is_better,
                   has_full_marks(result)};
  const std::vector<const Group*> shown = shown_groups(scoring);
  if (!result.score || result.lower_is_better || !is_graded_by(result, shown)) return mark;
  add_subtask_scores(scoring, result, shown, mark.subtasks);
  // A failure, say on a sample, may have cost it the points of the subtasks that it passed.
  const double sum = std::accumulate(mark.subtasks.begin(), mark.subtasks.end(), 0.0);
  if (std::abs(sum - *result.score) > 1e-6) mark.subtasks.clear();
  return mark;
}

void check_rankable(const Contest& contest, const std::vector<const Suite*>& suites) {
  for (std::size_t i = 0; i < suites.size(); ++i) {
    if (suites[i]->is_subset)
      throw UsageError("a ranking needs all the tests of " + suites[i]->problem);
    if (suites[i]->scoring.lower_is_better) require_summable(contest, i);
  }
}

std::vector<ContestStanding> standings(const Contest& contest, std::size_t people,
                                       const std::vector<Try>& tries) {
  const std::size_t problems = contest.problems.size();
  const bool is_icpc = contest.ranking == Ranking::icpc;
  std::vector<ContestStanding> rows(people, {.cells = std::vector<StandingCell>(problems)});
  std::map<std::tuple<std::size_t, std::size_t, std::string_view>, std::vector<double>>
      best_subtasks;
  bool least_wins = false;
  for (const Try& one : tries) {
    StandingCell& cell = rows.at(one.person).cells.at(one.problem);
    if (is_icpc && cell.solved_minute) continue;
    if (one.mark == nullptr || one.mark->verdict == Verdict::judge_error) {
      ++cell.pending;
      continue;
    }
    const ContestMark& mark = *one.mark;
    if (is_icpc && mark.verdict == Verdict::compile_error) continue;
    if (mark.lower_is_better) require_summable(contest, one.problem);
    least_wins |= mark.lower_is_better && !is_icpc;
    ++cell.tries;
    cell.is_full |= mark.is_solved;
    keep_best_score(mark, cell);
    if (contest.ranking == Ranking::best_subtasks)
      keep_best_subtasks(mark, best_subtasks[{one.person, one.problem, one.version}], cell);
    if (cell.is_full && !cell.solved_minute)
      cell.solved_minute = std::max<std::int64_t>(one.minute, 0);
  }

  std::vector<std::pair<RankKey, std::size_t>> order;
  order.reserve(people);
  for (std::size_t i = 0; i < people; ++i)
    order.emplace_back(add_up(contest, least_wins, rows[i]), i);
  std::ranges::sort(order);
  std::vector<ContestStanding> ranked;
  ranked.reserve(people);
  for (std::size_t i = 0; i < people; ++i) {
    ContestStanding& row = ranked.emplace_back(std::move(rows[order[i].second]));
    row.person = order[i].second;
    row.rank = i > 0 && order[i].first == order[i - 1].first ? ranked[i - 1].rank : i + 1;
  }
  return ranked;
}

}  // namespace judge
