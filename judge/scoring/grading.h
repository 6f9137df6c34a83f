#pragma once

#include <memory>
#include <string>
#include <vector>

#include "judge/model/result.h"
#include "judge/run/task/group_grader.h"
#include "judge/run/task/task_runner.h"

namespace judge {

struct GradeOptions {
  bool all_tests = false;         // Also run those that can no longer change the score.
  double headroom = close_above;  // A run is stopped at this × the time limit.
  // If not empty, runs are always reused, but only among those of this series.
  std::string series{};
  bool keeps_better_outputs = false;
  bool keeps_whole_messages = false;
  std::size_t recorded_failures = 3;   // How many failed interactive tests keep their conversation.
  std::size_t max_workers = SIZE_MAX;  // For one submission's tests.
  bool remeasures_alone = true;        // As in RunOptions.
  bool is_remembered = true;           // Or else the cache keeps neither its build nor its runs.
  const Stage* tests_done = nullptr;
};

// Submissions × tests → results, which do not depend on the number of workers. A failure of the
// machine or of a checker is that submission's JE. Any thread may call it.
class GradingRun {
 public:
  // The more submissions there are in all, the fewer excerpts each keeps.
  GradingRun(Engine& engine, const Suite& suite, std::size_t submissions);

  const TaskRunner& runner() const { return runner_; }
  const std::shared_ptr<const ProblemOutline>& outline() const { return outline_; }
  Result grade(const Submission& submission, const GradeOptions& options) const;

 private:
  // Without a program, the source holds the outputs.
  std::vector<TestResult> run_tests(const Source& source, const std::optional<Program>& program,
                                    const GradeOptions& options) const;

  Engine& engine_;
  const Suite& suite_;
  TaskRunner runner_;
  GroupGrader group_grader_;
  std::shared_ptr<const std::vector<TestLabel>> labels_;
  std::shared_ptr<const ProblemOutline> outline_;
  std::size_t max_excerpts_;
};

// How many submissions or problems to have under way, so that no worker waits for the next.
std::size_t lookahead(const Engine& engine);

// In the submissions' order.
std::vector<Result> grade(Engine& engine, const Suite& suite,
                          const std::vector<Submission>& submissions, GradeOptions options = {});

}  // namespace judge
