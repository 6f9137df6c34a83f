#include "judge/report/commands/counterexample.h"

#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/report/terminal_excerpts.h"

namespace judge {

void require_sensible_seconds(double seconds) {
  const bool is_sensible = seconds > 0 && seconds <= 1e7;
  if (!is_sensible) throw UsageError("--seconds must be above 0, and at most 10000000");
}

Prepared prepare_for_search(Session& session, const Problem& problem, bool saves) {
  if (problem.task.is_output_only())
    throw UsageError(
        problem.id +
        " is output-only: a submission is no program that could be tried on new inputs");
  if (saves && !problem.origin.workspace)
    throw UsageError(problem.origin.argument +
                     " is a package, which judge never changes; leave out --save");
  Prepared prepared = prepare(problem, session.engine(), {.allows_empty_groups = true});
  if (prepared.has_drifted()) session.progress().warn(prepared.describe_drift());
  return prepared;
}

void lock_new_tests(Session& session, const Problem& problem,
                    const std::vector<std::string>& saved) {
  // One that was a test already is not ours to approve.
  std::set<std::string> added(saved.begin(), saved.end());
  for (const TestSpec& test : problem.data.tests) added.erase(test.name);
  if (added.empty()) return;
  prepare(session.project().problem(problem.id), session.engine(),
          {.approves = std::move(added), .allows_empty_groups = true, .warns_of_repairs = false});
}

std::vector<std::string> add_tests(Session& session, const Problem& problem, const Suite& suite,
                                   const std::string& prefix, const std::vector<NewTest>& tests) {
  std::vector<std::string> names =
      save_tests(problem.origin.workspace.value(), suite, prefix, tests);
  lock_new_tests(session, problem, names);
  return names;
}

void write_counterexample(Terminal& terminal, const Counterexample& counterexample, Cache& cache) {
  const bool is_folded = terminal.height > 0;
  const std::size_t max_lines = is_folded ? std::clamp(terminal.height - 16, 6, 25) : 25;
  const std::size_t max_bytes = 32 * max_lines;
  write_excerpt(terminal, "input", head_of(counterexample.input, max_lines, max_bytes));
  if (counterexample.input.size() > max_bytes || lines_of(counterexample.input).size() > max_lines)
    write_excerpt(terminal, "in full", shown(keep_input(cache, counterexample.input)));
  if (const auto& excerpts = counterexample.result.excerpts) write_outputs(terminal, *excerpts);
  if (!counterexample.result.message.empty())
    write_excerpt(terminal, "cause", counterexample.result.message);
}

nlohmann::ordered_json counterexample_json(const Counterexample& counterexample) {
  const FailureExcerpts excerpts =
      counterexample.result.excerpts ? *counterexample.result.excerpts : FailureExcerpts{};
  return {{"verdict", code_of(counterexample.result.verdict)},
          {"input", counterexample.input},
          {"expected", excerpts.expected},
          {"actual", excerpts.actual},
          {"message", counterexample.result.message},
          {"minimal", counterexample.is_minimal}};
}

}  // namespace judge
