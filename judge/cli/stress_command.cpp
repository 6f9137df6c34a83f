#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/debug_option.h"
#include "judge/report/commands/counterexample.h"
#include "judge/report/commands/stress.h"
#include "judge/scoring/submissions.h"
#include "judge/search/stress/stress.h"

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

// As one in time_limit_exceeded/ or brute_force/ is.
bool is_meant_to_be_slow(const std::string& file, const Problem& problem) {
  return std::ranges::any_of(problem.jury.solutions, [&](const Solution& solution) {
    std::error_code missing;
    return fs::equivalent(solution.program.path, file, missing) &&
           std::ranges::any_of(solution.expectations, [](const Expectation& expectation) {
             return expectation.permitted.contains(Verdict::time_limit) && !expectation.tests;
           });
  });
}

Oracle::Options oracle_options(const StressArguments& arguments, const Problem& problem,
                               const Suite& suite, Session& session) {
  Oracle::Options options{arguments.group.empty()
                              ? whole_scope(problem, suite)
                              : scope_of_group(problem, suite, arguments.group)};
  if (arguments.max_size > 0) {
    options.scope.max_bytes = static_cast<std::int64_t>(
        std::min<std::uint64_t>(arguments.max_size, options.scope.max_bytes));
  }
  if (!arguments.against.empty())
    options.against = read_suspect(arguments.against, problem, session);
  return options;
}

// A saved test gets the reference's answer, which a search against another solution has not seen.
bool reference_passes(const std::string& input, const Problem& problem, const Oracle& oracle,
                      Session& session) {
  Engine& engine = session.engine();
  const Program reference = engine.build_tool(reference_source(problem, engine));
  const bool fails = engine.executor.run([&](Worker& worker) {
    return oracle.failure_of(reference, oracle.make_test(input, worker), worker).has_value();
  });
  if (fails) {
    session.progress().warn(fmt::format(
        "the input is not saved, since the reference {} fails on it too; mend that first",
        reference.name()));
  }
  return !fails;
}

Exit stress_submission(Session& session, const StressArguments& arguments) {
  require_sensible_seconds(arguments.seconds);

  const Problem problem = session.problem(arguments.problem);

  Engine& engine = session.engine();
  const Prepared prepared = prepare_for_search(session, problem, arguments.save);
  const Source source = read_suspect(arguments.file, problem, session);
  const Oracle::Options options = oracle_options(arguments, problem, prepared.suite, session);
  std::vector<Source> sources{source};
  if (options.against) sources.push_back(*options.against);
  Oracle::build_ahead(engine, problem, prepared, sources);
  const Program program = build_suspect(engine, source);
  if (options.against) build_suspect(engine, *options.against);
  Suspect suspect = traced(program, source, prepared.suite.task, engine);
  suspect.may_time_out = is_meant_to_be_slow(arguments.file, problem);
  const Oracle oracle(engine, problem, prepared, options);
  const InputMaker inputs(engine, problem, prepared, oracle);
  if (!inputs.limitation().empty()) session.progress().warn(inputs.limitation());

  StressReport report{stress(engine, inputs, suspect, arguments.seed, Deadline(arguments.seconds)),
                      program.name(), arguments.seed};
  const bool is_narrowed = options.against || arguments.max_size > 0 || !arguments.group.empty();
  if (is_narrowed && !report.counterexample && report.trials == 0) {
    throw UsageError(report.too_hard > 0
                         ? "no input was tried: every one was too slow, or had no answer"
                         : "no legal input was found within --max-size and --group");
  }
  if (report.counterexample && arguments.save &&
      (!options.against ||
       reference_passes(report.counterexample->input, problem, oracle, session))) {
    const Verdict verdict = report.counterexample->result.verdict;
    const NewTest test{
        report.counterexample->input,
        fmt::format("{} got {} on this.", fs::path(program.name()).filename().string(),
                    is_failure(verdict) ? code_of(verdict) : "partial credit")};
    report.saved_as = add_tests(session, problem, prepared.suite, "stress", {test}).front();
  }
  if (arguments.debug) diagnose_counterexample(engine, prepared.suite, oracle, source, report);
  return present_stress(session, report, oracle);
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
