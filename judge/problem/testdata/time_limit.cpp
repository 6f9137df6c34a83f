#include "judge/problem/testdata/time_limit.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/scoring/grading.h"
#include "judge/scoring/submissions.h"

namespace judge {

double time_limit_above(double slowest_accepted_s, const TimeMargins& margins) {
  const double steps =
      std::ceil(slowest_accepted_s * margins.above_accepted / margins.resolution_s);
  return std::max(steps, 1.0) * margins.resolution_s;
}

double infer_time_limit(const Problem& problem, Suite suite, Engine& engine) {
  suite.limits.time_s = 60;
  const GradeOptions options{.all_tests = true, .headroom = 1, .series = "time limit"};
  std::vector<Submission> fast_everywhere;
  std::vector<Result> results;
  for (const Solution& solution : problem.jury.solutions) {
    const bool is_fast = solution.time_role == TimeRole::fast_enough;
    if (!is_fast && solution.timed_tests.empty()) continue;
    Submission submission = submission_of(solution.program, problem, engine.toolchain.languages());
    // Those in languages that this machine lacks have no say.
    if (!submission.refusal.empty() || !engine.toolchain.is_installed(submission.source.language))
      continue;
    if (is_fast) {
      fast_everywhere.push_back(std::move(submission));
    } else {
      const Suite part =
          select_tests(suite, {solution.timed_tests.begin(), solution.timed_tests.end()});
      results.push_back(grade(engine, part, {submission}, options).front());
    }
  }
  std::ranges::move(grade(engine, suite, fast_everywhere, options), std::back_inserter(results));

  double slowest_s = 0;
  bool any_is_accepted = false;
  bool is_new = false;
  for (const Result& result : results) {
    if (result.verdict == Verdict::judge_error)
      throw ToolError(fmt::format("{}: {}", result.submission, result.message));
    any_is_accepted |= result.verdict == Verdict::accepted;
    for (const TestResult& test : result.tests) {
      // A run that had to be stopped says nothing about how long the work takes.
      if (test.verdict == Verdict::time_limit || test.verdict == Verdict::skipped) continue;
      is_new |= !test.is_reused && test.verdict == Verdict::accepted;
      slowest_s = std::max(slowest_s, test.cpu_ms / 1000);
    }
  }
  if (!any_is_accepted && !results.empty()) {
    throw UsageError(fmt::format(
        "{} gives no time limit, and no accepted submission passes to infer one from; mend them or "
        "the tests, or give --time-limit\n{}: {}",
        problem.id, results.front().submission, head_of(results.front().message, 4, 400)));
  }
  if (!any_is_accepted) {
    throw UsageError(
        problem.id +
        " gives no time limit, and has no accepted submission that runs here to infer "
        "one from; give --time-limit, or write the seconds into a file named .timelimit in it");
  }
  const double limit_s = time_limit_above(slowest_s, problem.limits.margins);
  if (is_new)
    engine.progress.inform(fmt::format(
        "{} gives no time limit; from its accepted submissions it is {:g} s", problem.id, limit_s));
  return limit_s;
}

}  // namespace judge
