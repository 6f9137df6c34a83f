#include "judge/course/ranking.h"

#include "judge/base/error.h"
#include "judge/model/standings.h"

namespace judge {

std::vector<double> apply_contest_rule(Gradebook& book, const std::vector<Result>& results) {
  const Course& course = book.course;
  Contest contest{.ranking = course.ranking.rule,
                  .penalty_minutes = course.ranking.penalty_minutes};
  std::vector<ContestMark> marks;
  marks.reserve(results.size());  // The tries point into it.
  std::vector<Try> tries;
  for (std::size_t i = 0; i < course.problems.size(); ++i) {
    const CourseProblem& problem = course.problems[i];
    contest.problems.push_back({"", problem.id});
    const std::size_t first = marks.size();
    while (marks.size() < first + problem.submissions.size())
      marks.push_back(contest_mark_of(results[marks.size()], problem.scoring));
    for (std::size_t person = 0; person < course.students.size(); ++person) {
      for (const Attempt& attempt : course.students[person].work[i].attempts)
        tries.push_back({person, i, attempt.minute, &marks[first + attempt.submission]});
    }
  }
  std::vector<double> known(book.rows.size());
  for (const ContestStanding& standing : standings(contest, book.rows.size(), tries)) {
    GradebookRow& row = book.rows[standing.person];
    known[standing.person] = standing.total;
    if (!row.total) continue;
    if (contest.ranking == Ranking::icpc) {
      row.rank = standing.rank;
      row.solved = static_cast<std::size_t>(standing.total);
      row.penalty_minutes = standing.penalty;
    }
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      GradebookCell& cell = row.cells[i];
      const double gain = standing.cells[i].score.value_or(0) - cell.score.value_or(0);
      if (gain < 1e-6) continue;
      cell.score = standing.cells[i].score;
      cell.joins_subtasks = true;
      *row.total += gain;
    }
  }
  return known;
}

void rank_by_totals(Gradebook& book, std::vector<double> known) {
  for (std::size_t i = 0; i < known.size(); ++i)
    known[i] = as_shown(book.rows[i].total.value_or(known[i]));
  std::ranges::sort(known);
  for (GradebookRow& row : book.rows) {
    if (row.total)
      row.rank = 1 + (known.end() - std::ranges::upper_bound(known, as_shown(*row.total)));
  }
}

GradedCourse course_of(const Contest& contest, const std::vector<const Suite*>& suites,
                       const std::vector<std::string>& people, std::vector<GradedTry> tries) {
  GradedCourse graded;
  Course& course = graded.course;
  course.ranking = {true, contest.ranking, true, contest.penalty_minutes};
  for (const Suite* const suite : suites) {
    if (suite->scoring.lower_is_better)
      throw UsageError("in " + suite->problem +
                       " the least score is the best, so it gives no marks");
    course.problems.push_back({suite->problem, suite->scoring.points, {}, suite->scoring});
  }
  for (const std::string& name : people)
    course.students.push_back({.name = name, .work = std::vector<Work>(suites.size())});
  std::ranges::stable_sort(tries, {}, &GradedTry::problem);
  for (GradedTry& one : tries) {
    Student& student = course.students.at(one.person);
    std::vector<Submission>& submissions = course.problems.at(one.problem).submissions;
    student.handed_in_as = student.name;
    student.work[one.problem].attempts.push_back({.submission = submissions.size(),
                                                  .file = {one.source.name, one.source.name},
                                                  .minute = one.minute});
    submissions.push_back({std::move(one.source)});
    graded.results.push_back(std::move(one.result));
  }
  return graded;
}

}  // namespace judge
