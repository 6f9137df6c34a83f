#pragma once

#include "judge/course/gradebook.h"
#include "judge/model/suite.h"

// A class that is a contest.
namespace judge {

// Joins the best subtasks into the scores, or ranks by ICPC's rule, as the course says. Returns
// each row's total with nothing for a judge error.
std::vector<double> apply_contest_rule(Gradebook& book, const std::vector<Result>& results);

// By the totals as they end up, so with the teacher's adjustments. A row without one has no rank,
// but keeps its place by what is `known` of it.
void rank_by_totals(Gradebook& book, std::vector<double> known);

struct GradedTry {
  std::size_t person = 0;
  std::size_t problem = 0;
  std::int64_t minute = 0;  // Since the start.
  Source source;            // The gradebook shows its name.
  Result result;
};

// What `make_gradebook` takes.
struct GradedCourse {
  Course course;
  std::vector<Result> results;
};

// A contest that was held, with the tries that count in the order of their arrival. It reads no
// file. `suites` are the contest's problems.
GradedCourse course_of(const Contest& contest, const std::vector<const Suite*>& suites,
                       const std::vector<std::string>& people, std::vector<GradedTry> tries);

}  // namespace judge
