#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/cli/batch_request.h"
#include "judge/cli/commands.h"
#include "judge/cli/debug_option.h"
#include "judge/cli/watch.h"
#include "judge/problem/testdata/prepare.h"
#include "judge/scoring/grading.h"

namespace judge {
namespace {

struct ScoreArguments {
  ScoringRequest request;
  RerunOptions rerun;
  bool save_best = false;
  bool debug = false;
  OutputOptions output;
  BatchOptions batch;
};

Exit score_as_batch(Session& session, const ScoreArguments& arguments) {
  const fs::path folder = arguments.batch.folder_to_use();
  plan_batch(session, folder, arguments.request, arguments.batch.shards, IfPlanned::reuse);
  return finish_batch(session, folder, arguments.batch.cluster, arguments.output);
}

// Records the best output that beats each test's answer. Returns whether there was any.
bool save_best_answers(Session& session, const std::string& argument, const Suite& suite,
                       const std::vector<Result>& results) {
  const Problem problem = session.Catalog::problem(argument);
  std::set<std::string> saved;
  for (std::size_t i = 0; i < suite.tests.size(); ++i) {
    const auto best = std::ranges::max_element(
        results, {}, [&](const Result& result) { return result.tests[i].improvement; });
    if (!best->tests[i].better_output) continue;
    replace_file(
        problem.origin.workspace.value().best_answer(suite.tests[i].input.hash),
        [&](const fs::path& draft) { save_file(draft, best->tests[i].better_output->open()); });
    saved.insert(printable(suite.tests[i].label.name));
  }
  session.progress().inform(saved.empty()
                                ? "no output beats the best known answers"
                                : fmt::format("recorded {} in {}; the scores are against those",
                                              count_of(saved.size(), "better answer"),
                                              shown(problem.origin.workspace.value().best())));
  if (saved.empty()) return false;
  prepare(problem, session.engine(), {.approves = std::move(saved), .warns_of_repairs = false});
  return true;
}

Exit score_submissions(Session& session, const ScoreArguments& arguments) {
  const ScoringRequest& request = arguments.request;
  arguments.output.require_writable();
  arguments.batch.require_usable();
  if (arguments.batch.is_wanted()) {
    if (arguments.rerun.reuse || arguments.rerun.watch)
      throw UsageError("a batch keeps its own results, so --reuse and --watch do not apply to it");
    if (arguments.save_best)
      throw UsageError("a batch keeps no outputs, so --save-best does not apply to it");
    if (arguments.debug)
      throw UsageError("--debug does not apply to a batch; score the one submission with it");
    return score_as_batch(session, arguments);
  }
  if (arguments.rerun.watch)
    watch(session, {.problems = {request.problem},
                    .submissions = request.paths,
                    .outputs = arguments.output.files()});
  session.engine(arguments.rerun.reuse).executor.start_ahead();
  if (arguments.save_best && !session.Catalog::problem(request.problem).origin.workspace)
    throw UsageError(request.problem +
                     " is a package, which judge never changes; leave out --save-best");
  ScoringWork work = prepare_scoring(session, request);
  if (arguments.save_best && !work.suite.task.has_one_output())
    throw UsageError(
        "a conversation, or several passes, leaves no one output for --save-best to record");
  std::vector<Result> results = grade(session.engine(), work.suite, work.found.submissions,
                                      {.all_tests = request.all_tests || arguments.save_best,
                                       .keeps_better_outputs = arguments.save_best});
  if (arguments.save_best && save_best_answers(session, request.problem, work.suite, results)) {
    work = prepare_scoring(session, request);
    results = grade(session.engine(), work.suite, work.found.submissions,
                    {.all_tests = request.all_tests});
  }
  if (arguments.debug)
    diagnose_results(session, work.suite, work.found.submissions, results,
                     arguments.output.hide_tests);
  for (Result& result : results) result.command = request.command_for(session, result.submission);
  return present_results(session, std::move(results), work.found.ignored, arguments.output);
}

}  // namespace

CliCommand score_command() {
  auto arguments = std::make_shared<ScoreArguments>();
  CliCommand command{
      .name = "score",
      .summary = "Score submissions, confined",
      .examples = {"judge score office mine.cpp",
                   "judge score office class.zip --csv marks.csv --html report.html",
                   "judge score office subs/ --hide-tests --markdown summary.md --min-score 70",
                   "judge score office subs/ --batch rejudge",
                   "judge score office subs/ --on slurm --partition short --time 20"},
      .run = [arguments](Session& session) { return score_submissions(session, *arguments); }};
  arguments->request.add_to(command.parameters);
  command.parameters.push_back(
      {"--save-best", &arguments->save_best,
       "Record outputs that beat the best known answers, and update the lock"});
  command.parameters.push_back(debug_parameter(arguments->debug));
  arguments->rerun.add_to(command.parameters);
  arguments->output.add_to(command.parameters);
  arguments->batch.add_to(command.parameters);
  return command;
}

}  // namespace judge
