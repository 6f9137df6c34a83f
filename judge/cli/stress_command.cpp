#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/cli/commands.h"
#include "judge/cli/debug_option.h"
#include "judge/cli/search_steps.h"
#include "judge/scoring/submissions.h"

namespace judge {
namespace {

struct StressArguments {
  std::string problem;
  std::string file;
  std::string group;
  std::string against;
  std::uint64_t max_size = 0;
  double seconds = 15;
  std::uint64_t seed = 1;
  bool save = false;
  bool debug = false;
};

Source read_suspect(const std::string& file, const Problem& problem, Session& session) {
  const std::vector<Submission> found =
      find_submissions({file}, problem, session.engine().toolchain.submission_languages(), true)
          .submissions;
  if (found.size() != 1) throw UsageError(file + " holds several programs; name one of them");
  if (!found.front().refusal.empty())
    throw UsageError(fmt::format("{}: {}", file, found.front().refusal));
  return found.front().source;
}

Oracle::Options oracle_options(const StressArguments& arguments, const Problem& problem,
                               const Suite& suite, Session& session) {
  Oracle::Options options{arguments.group.empty()
                              ? whole_scope(problem, suite)
                              : scope_of_group(problem, suite, arguments.group)};
  options.learning_s = arguments.seconds / 2;
  if (arguments.max_size > 0) {
    options.scope.max_bytes = static_cast<std::int64_t>(
        std::min<std::uint64_t>(arguments.max_size, options.scope.max_bytes));
  }
  if (!arguments.against.empty())
    options.against = read_suspect(arguments.against, problem, session);
  return options;
}

Exit stress_submission(Session& session, const StressArguments& arguments) {
  require_sensible_seconds(arguments.seconds);
  const Problem problem = session.problem(arguments.problem);
  Engine& engine = session.engine();
  const Prepared prepared = prepare_for_search(problem, engine, arguments.save);
  const Source source = read_suspect(arguments.file, problem, session);
  const Oracle::Options options = oracle_options(arguments, problem, prepared.suite, session);
  const Deadline setting_up(0);
  const Search search(engine, problem, prepared, {options, {source}});
  warn_of_limitation(search);
  Suspect suspect = search.suspects().front();
  suspect.may_time_out = is_meant_to_be_slow(arguments.file, problem);

  StressReport report{
      stress(search, suspect, arguments.seed, arguments.seconds, setting_up.spent_s()),
      suspect.program.name(), arguments.seed};
  const bool is_narrowed = options.against || arguments.max_size > 0 || !arguments.group.empty();
  if (is_narrowed && !report.counterexample && report.trials == 0) {
    throw UsageError(report.too_hard > 0
                         ? "no input was tried: every one was too slow, or had no answer"
                         : "no legal input was found within --max-size and --group");
  }
  if (report.counterexample && arguments.save) {
    const std::vector<NewTest> tests =
        tests_asked_for(*report.counterexample, suspect.program, problem, search);
    if (!tests.empty())
      report.saved_as = add_tests(session, problem, prepared.suite, "stress", tests).front();
  }
  if (arguments.debug)
    diagnose_counterexample(engine, prepared.suite, search.oracle(), source, report);
  return present_stress(session, report);
}

}  // namespace

CliCommand stress_command() {
  auto arguments = std::make_shared<StressArguments>();
  return {
      .name = "stress",
      .summary = "Find and shrink an input on which a solution fails",
      .examples = {"judge stress office mine.cpp",
                   "judge stress office mine.cpp --seconds 60 --seed 7 --save",
                   "judge stress office mine.cpp --group small --against brute.py"},
      .parameters =
          {{"PROBLEM", &arguments->problem, "An id, or a package's folder or archive", "", true},
           {"FILE", &arguments->file, "The solution to hold against the reference", "", true},
           {"--group", &arguments->group, "Keep to the inputs of this subtask", "NAME"},
           {"--max-size", &arguments->max_size, "Keep to inputs of at most this size", "BYTES"},
           {"--against", &arguments->against, "Take the answers from this solution", "FILE"},
           {"--seconds", &arguments->seconds, "How long to search and shrink (default: 15)", "N"},
           {"--seed", &arguments->seed, "The same seed repeats a search (default: 1)", "N"},
           {"--save", &arguments->save, "Add the input to the manual tests, and update the lock"},
           debug_parameter(arguments->debug)},
      .run = [arguments](Session& session) { return stress_submission(session, *arguments); }};
}

}  // namespace judge
