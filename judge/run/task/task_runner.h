#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "judge/run/task/checker.h"

namespace judge {

// A time from `close_below` to `close_above` × the limit is measured again before it counts.
// A run is let go on to `close_above`, since one stopped at the limit could not be told close.
inline constexpr double close_below = 0.9;
inline constexpr double close_above = 1.25;

// Sees each run that a test takes: of the solution, the interactor and the checker.
using RunObserver = std::function<void(const Action&, const ActionResult&)>;

struct RunOptions {
  double headroom = close_above;  // The run is stopped at this × the time limit.
  Caching caching = Caching::off;
  std::string series{};  // As in Action.
  bool wants_excerpts = true;
  bool records_conversation =
      false;  // For the excerpts. A failed interactive test then runs twice.
  bool keeps_better_output = false;
  bool keeps_whole_message = false;
  bool remeasures_alone = true;  // A time just over the limit, while nothing else runs.
  std::stop_token stop{};        // A stopped run is `skipped`.
  RunObserver observer{};
};

// The one place where a solution is run on a test, for every kind of task. Any thread may call it.
class TaskRunner {
 public:
  // Builds the suite's checker and interactor. Its tests are not used.
  TaskRunner(Engine& engine, const Suite& suite);

  // With the language's allowances.
  Limits limits_for(const Language& language) const;

  // One run of each pass, and the verdict.
  TestResult run_once(const Program& program, const TestCase& test, const RunOptions& options,
                      Worker& worker) const;

  // The same, but a close time is measured again.
  TestResult run(const Program& program, const TestCase& test, const RunOptions& options,
                 Worker& worker) const;

  bool is_close(const Program& program, double cpu_ms) const;

  // The verdict on an output that was handed in as it is.
  TestResult judge_output(const TestCase& test, const std::string* output,
                          const RunOptions& options, Worker& worker) const;

  // What the reference gives for the test, under other limits. If it fails, that is a ToolError.
  // The test's own answer, if any, is only a guess at it. With several passes, it is the first's
  // output.
  ActionResult answer(const Program& reference, const TestCase& test, const Limits& limits,
                      Caching caching, Worker& worker) const;

  CheckerResult check(const TestCase& test, const DataFile& output, Caching caching, Worker& worker,
                      const RunObserver& observer = {}) const;

 private:
  struct Execution {
    ActionResult run;  // Its output is what a checker should read.
    std::optional<CheckerResult> interactor_said{};
    // The interactor failed, or rejected before the solution had ended. That explains whatever the
    // solution then did, so the way that it ended does not count.
    bool is_settled = false;
    std::optional<CheckerResult> lack_of_output{};  // The verdict, if there is none to check.
    bool interactor_ended_first = false;
    std::string conversation{};  // If the action was recorded.
  };

  Action timed_action(const Program& program, const TestCase& test, double headroom) const;
  Execution execute(Action solution, const TestCase& test, const RunOptions& options,
                    Worker& worker) const;
  Execution execute_call(Action solution, const RunOptions& options, Worker& worker) const;
  Execution execute_with_manager(const Action& solution, const TestCase& test,
                                 const RunOptions& options, Worker& worker) const;
  FailureExcerpts with_conversation(const TestResult& failure, Action solution,
                                    const Execution& first, const TestCase& test,
                                    const RunOptions& options, Worker& worker) const;
  CheckerResult verdict_on(const Action& solution, const Execution& execution, const TestCase& test,
                           const RunOptions& options, Worker& worker) const;
  std::vector<ActionResult> run_together(
      std::span<const Action> actions, const RunOptions& options, Worker& worker,
      const std::function<bool(const Outcome&)>& settles = {}) const;
  std::optional<CheckerResult> fault_of(const Action& solution, const ActionResult& run,
                                        int exit_code) const;

  ActionCache& actions_;
  std::string problem_;
  Task<Tool> task_;
  Limits limits_;
  bool has_allowances_;
  std::optional<JuryProgram> checker_;
  std::optional<JuryProgram> interactor_;
};

}  // namespace judge
