#include "judge/course/gradebook.h"

#include <span>

#include "judge/course/names.h"
#include "judge/course/ranking.h"

namespace judge {
namespace {

double score_after(const LatePenalty& penalty, const Result& result, std::int64_t minutes_late) {
  return result.score.value_or(0) - penalty.cost(result.score.value_or(0), minutes_late);
}

// Of equal scores the earliest counts, since it may have been on time. One that has no score might
// have been the best, unless another has lost nothing.
const Attempt& counted_attempt(const Work& work, const LatePenalty& penalty,
                               std::span<Result> results) {
  const bool may_gain = std::ranges::none_of(work.attempts, [&](const Attempt& attempt) {
    const Result& result = results[attempt.submission];
    return has_full_marks(result) && penalty.cost(result.max_score, attempt.lateness.most) == 0;
  });
  return *std::ranges::max_element(work.attempts, {}, [&](const Attempt& attempt) {
    const Result& result = results[attempt.submission];
    return std::tuple(may_gain && result.verdict == Verdict::judge_error,
                      score_after(penalty, result, attempt.lateness.least),
                      result.verdict == Verdict::accepted);
  });
}

// A time that is not known is a doubt only if the mark depends on it.
void charge_for_lateness(GradebookRow& row, const Work& work, const LatePenalty& penalty,
                         std::span<Result> results) {
  GradebookCell& cell = row.cells.back();
  const Lateness& lateness = cell.attempt->lateness;
  row.is_late |= cell.attempt->is_late;
  row.lateness = {std::max(row.lateness.least, lateness.least),
                  std::max(row.lateness.most, lateness.most)};
  if (!cell.score) return;
  cell.late_penalty = penalty.cost(*cell.score, lateness.least);
  row.late_penalty += cell.late_penalty;
  row.is_penalty_unsure |= std::ranges::all_of(work.attempts, [&](const Attempt& other) {
    return score_after(penalty, results[other.submission], other.lateness.most) <
           score_after(penalty, *cell.result, lateness.least);
  });
}

void settle_total(GradebookRow& row) {
  if (row.total) *row.total -= row.late_penalty;
  std::optional<double> adjusted = row.total;
  for (const Adjustment& adjustment : row.student->adjustments) {
    row.is_set_by_hand |= adjustment.is_total;
    if (adjustment.is_total) adjusted = 0;
    if (adjusted) *adjusted += adjustment.points;
  }
  if (!adjusted || row.student->adjustments.empty()) return;
  row.adjustment = std::max(*adjusted, 0.0) - row.total.value_or(0);
  row.total = std::max(*adjusted, 0.0);
}

void add_cell(GradebookRow& row, const Work& work, const CourseProblem& problem,
              const LatePenalty& penalty, std::span<Result> results) {
  GradebookCell& cell = row.cells.emplace_back();
  cell.is_ambiguous = work.is_ambiguous;
  if (work.is_ambiguous) cell.score.reset();
  if (work.attempts.empty()) return;
  for (const Attempt& attempt : work.attempts) {
    results[attempt.submission].submission = attempt.file.whole;
    results[attempt.submission].command = attempt.command;
  }
  const Attempt& attempt = counted_attempt(work, penalty, results);
  cell.attempt = &attempt;
  cell.result = &results[attempt.submission];
  cell.source = &problem.submissions[attempt.submission].source;
  cell.score = cell.result->verdict == Verdict::judge_error ? std::nullopt : cell.result->score;
  charge_for_lateness(row, work, penalty, results);
  row.total = row.total && cell.score ? std::optional(*row.total + *cell.score) : std::nullopt;
}

}  // namespace

bool has_lost_points(const GradebookCell& cell) {
  return cell.result == nullptr || !has_full_marks(*cell.result);
}

Gradebook make_gradebook(const Course& course, std::vector<Result>& results) {
  Gradebook book{course};
  book.is_subset = std::ranges::any_of(results, &Result::is_subset);
  for (const Student& student : course.students)
    book.rows.push_back(
        {.student = &student, .is_late = student.is_late, .needs_check = student.needs_check});
  std::span<Result> rest = results;
  std::vector<std::vector<const Source*>> programs(course.problems.size());
  for (std::size_t i = 0; i < course.problems.size(); ++i) {
    const CourseProblem& problem = course.problems[i];
    book.max_total += problem.max_score;
    std::vector<const Result*> counted;
    std::set<std::string> teams;
    for (GradebookRow& row : book.rows) {
      add_cell(row, row.student->work[i], problem, course.late_penalty, rest);
      const GradebookCell& cell = row.cells.back();
      row.needs_check |= (row.student->work[i].has_rival || row.student->may_have_other_work) &&
                         has_lost_points(cell);
      // A team's work is one program, and no copy of itself.
      const bool is_new =
          cell.result != nullptr &&
          (row.student->team.empty() || teams.insert(team_key(row.student->team)).second);
      programs[i].push_back(is_new ? cell.source : nullptr);
      if (is_new) counted.push_back(cell.result);
    }
    rest = rest.subspan(problem.submissions.size());
    for (SuspectTest& suspect : find_suspect_tests(counted)) {
      for (GradebookRow& row : book.rows) {
        GradebookCell& cell = row.cells.back();
        cell.has_suspect_test |= cell.result != nullptr && puts_in_doubt(suspect, *cell.result);
      }
      book.suspect_tests.push_back(std::move(suspect));
    }
  }
  const std::vector<double> known =
      course.ranking.is_wanted ? apply_contest_rule(book, results) : std::vector<double>();
  std::ranges::for_each(book.rows, settle_total);
  if (course.ranking.is_wanted && course.ranking.rule != Ranking::icpc) rank_by_totals(book, known);
  book.copies = find_copies(course, programs);
  return book;
}

std::vector<IgnoredFile> all_ignored_files(const Course& course) {
  std::vector<IgnoredFile> ignored = course.ignored;
  for (const Student& student : course.students) {
    for (const auto* files : {&student.unmatched, &student.replaced}) {
      for (const UnusedFile& unused : *files) ignored.push_back({unused.file.whole, unused.reason});
    }
  }
  return ignored;
}

std::vector<Result> counted_results(const Gradebook& book) {
  std::vector<Result> results;
  for (std::size_t problem = 0; problem < book.course.problems.size(); ++problem) {
    std::set<const Result*> seen{nullptr};  // A team has one.
    for (const GradebookRow& row : book.rows) {
      if (const Result* const result = row.cells[problem].result; seen.insert(result).second)
        results.push_back(*result);
    }
  }
  return results;
}

}  // namespace judge
