#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/debug_option.h"
#include "judge/cli/each_problem.h"
#include "judge/cli/results_output.h"
#include "judge/cli/watch.h"
#include "judge/problem/testdata/prepare.h"
#include "judge/scoring/grading.h"

namespace judge {
namespace {

struct RunArguments {
  std::vector<std::string> problems;
  std::vector<std::string> tests;
  bool all_tests = false;
  bool debug = false;
  RerunOptions rerun;
  OutputOptions output;
};

Result grade_reference(Session& session, const Problem& problem, Suite suite,
                       const RunArguments& arguments) {
  const Submission reference = submission_of(model_solution(problem), problem,
                                             session.engine().toolchain.submission_languages());
  suite = select_tests(std::move(suite), arguments.tests);
  Result result =
      grade(session.engine(), suite, {reference}, {.all_tests = arguments.all_tests}).front();
  if (arguments.debug)
    diagnose_results(session, suite, {&reference, 1}, {&result, 1}, arguments.output.hide_tests);
  result.command =
      fmt::format("{} run {}", session.invocation(), shell_quoted(problem.origin.argument));
  return result;
}

Exit run_references(Session& session, const RunArguments& arguments) {
  arguments.output.require_writable();
  if (arguments.rerun.watch)
    watch(session, {.problems = arguments.problems, .outputs = arguments.output.files()});
  session.engine(arguments.rerun.reuse).executor.start_ahead();
  std::vector<Result> results;
  std::vector<std::string> drifts;
  const auto run_one = [&](const Problem& problem) {
    // A setter in the middle of an edit wants to see the new tests, so drift does not stop a run.
    Prepared prepared = prepare(problem, session.engine());
    const std::string drift = prepared.has_drifted() ? prepared.describe_drift() : "";
    Result result = grade_reference(session, problem, std::move(prepared.suite), arguments);
    if (!drift.empty() && result.message.empty())
      result.message = "the tests differ from their lock.json";
    return [&, drift, result = std::move(result)]() mutable {
      results.push_back(std::move(result));
      if (!drift.empty()) drifts.push_back(drift);
    };
  };
  const std::vector<Failure> failures = for_each_problem(session, arguments.problems, run_one);

  if (results.empty() && failures.empty())
    throw UsageError("this project has no problem yet; add one with `judge new ID`");

  const Exit code = present_results(session, std::move(results), {}, arguments.output, failures);
  session.terminal().out.flush();
  for (const std::string& drift : drifts) session.progress().warn(drift);
  return drifts.empty() ? code : std::max(code, Exit::fell_short);
}

}  // namespace

CliCommand run_command() {
  auto arguments = std::make_shared<RunArguments>();
  CliCommand command{
      .name = "run",
      .summary = "Bring the tests up to date and run the reference solution",
      .examples = {"judge run office", "judge run office --tests 'sample/*'",
                   "judge run --html report.html"},
      .parameters = {{"PROBLEM", &arguments->problems,
                      "Ids, packages or contests (default: all problems)"},
                     {"--tests", &arguments->tests, "Only the tests whose names match", "GLOB"},
                     {"--all-tests", &arguments->all_tests,
                      "Also run tests that can no longer change the score"},
                     debug_parameter(arguments->debug)},
      .run = [arguments](Session& session) { return run_references(session, *arguments); }};
  arguments->rerun.add_to(command.parameters);
  arguments->output.add_to(command.parameters);
  return command;
}

}  // namespace judge
