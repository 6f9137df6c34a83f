#include "judge/cli/commands.h"
#include "judge/cli/results_output.h"
#include "judge/cli/scoring_request.h"
#include "judge/grade/grader.h"

namespace judge {
namespace {

struct ScoreArguments {
  ScoringRequest request;
  OutputOptions output;
};

Exit score_submissions(Session& session, const ScoreArguments& arguments) {
  const ScoringRequest& request = arguments.request;
  arguments.output.require_writable();
  const ScoringWork work = prepare_scoring(session, request);
  std::vector<Result> results = grade(session.workshop(), work.suite, work.found.submissions,
                                      {.all_tests = request.all_tests});
  for (Result& result : results) {
    result.command = score_command_line(session, request.problem, result.submission) +
                     (request.whole_folders ? " --whole-folders" : "");
  }
  return present_results(session, std::move(results), work.found.passed_over, arguments.output);
}

}  // namespace

CliCommand score_command() {
  auto arguments = std::make_shared<ScoreArguments>();
  CliCommand command{
      .name = "score",
      .summary = "Score submissions, confined",
      .examples = {"judge score office mine.cpp",
                   "judge score office class.zip --csv marks.csv --html report.html",
                   "judge score office subs/ --hide-tests --markdown summary.md --min-score 70"},
      .run = [arguments](Session& session) { return score_submissions(session, *arguments); }};
  arguments->request.add_to(command.parameters);
  arguments->output.add_to(command.parameters);
  return command;
}

}  // namespace judge
