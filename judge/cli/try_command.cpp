#include <fmt/format.h>

#include "checkers/builtin/flags.h"
#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/debug_option.h"
#include "judge/cli/try_request.h"
#include "judge/formats/catalog/formats.h"
#include "judge/formats/plain/format.h"
#include "judge/run/toolchain/sources.h"
#include "judge/scoring/grading.h"

namespace judge {
namespace {

void require_consistent(const TryArguments& arguments) {
  const bool searches = !arguments.against.empty();
  if (searches == arguments.generator.empty())
    throw UsageError("--against and --generator go together: one answers what the other makes");
  if (searches && !arguments.input.empty()) throw UsageError("give --input or --against, not both");
  if (searches && !arguments.problem.empty())
    throw UsageError("to search with a problem's own generators and reference, use `judge stress`");
  if (!arguments.input.empty() && !(arguments.tests.empty() && arguments.globs.empty()))
    throw UsageError("give --input or tests, not both");
  if (!arguments.problem.empty() && !arguments.tests.empty())
    throw UsageError("choose among a problem's tests with --tests GLOB");
  if (arguments.input == "-" && arguments.rerun.watch)
    throw UsageError("--watch cannot read stdin again; save the input in a file");
  if (arguments.debug && arguments.no_debug)
    throw UsageError("give --debug or --no-debug, not both");
  if (searches && !arguments.globs.empty()) throw UsageError("give --against or --tests, not both");
  const TryArguments usual;
  if (!searches &&
      (arguments.seconds != usual.seconds || arguments.seed != usual.seed || arguments.no_save))
    throw UsageError("--seconds, --seed and --no-save are for a search with --against");
  const bool wants_scores = arguments.output.files() != usual.output.files() ||
                            arguments.output.min_score != usual.output.min_score;
  if (wants_scores && (searches || !arguments.input.empty())) {
    throw UsageError(fmt::format(
        "{} gives no score, so it takes no --min-score and writes no report; use --json",
        searches ? "--against" : "--input"));
  }
}

// The id of the project's problem in whose folder of solutions the file is, if any.
std::string problem_holding(const fs::path& file) {
  const std::optional<fs::path> root = Project::find_root(fs::current_path());
  const fs::path real = fs::weakly_canonical(fs::absolute(file));
  if (!root || !is_within(real.parent_path(), *root / "solutions")) return "";
  const fs::path id = *real.lexically_relative(*root / "solutions").begin();
  return fs::is_directory(*root / "testdata" / id) ? id : "";
}

// A problem may stand in the place of the tests.
void take_problem(TryArguments& arguments) {
  if (!arguments.problem.empty() || !arguments.against.empty()) return;
  if (arguments.tests.empty()) arguments.problem = problem_holding(arguments.file);
  if (arguments.tests.size() != 1) return;
  const std::string& word = arguments.tests.front();
  const std::optional<fs::path> root = Project::find_root(fs::current_path());
  const bool is_id = root && !fs::exists(word) && word.find('/') == std::string::npos &&
                     fs::is_directory(*root / "testdata" / word);
  if (is_id || is_marked_package(word))
    arguments.problem = std::exchange(arguments.tests, {}).front();
}

void add_checker_flags(Problem& problem, const TryArguments& arguments) {
  std::vector<std::string> given = words_of(arguments.checker);
  if (!arguments.tolerance.empty())
    given.insert(given.end(), {"float_tolerance", arguments.tolerance});
  if (given.empty()) return;
  if (!problem.task.uses_builtin_checker())
    throw UsageError("--checker and --tolerance are for the built-in checker, but " + problem.id +
                     " has its own");
  const bool ignores_case = std::erase(given, "case_insensitive") > 0;
  const CompareOptions asked = CheckerOptions::from_flags(given).comparison;
  const auto apply = [&](CompareOptions& own) {
    own.case_sensitive = asked.case_sensitive || (own.case_sensitive && !ignores_case);
    own.space_change_sensitive |= asked.space_change_sensitive;
    own.line_sensitive |= asked.line_sensitive;
    own.exact_lines |= asked.exact_lines;
    own.trimmed_lines |= asked.trimmed_lines;
    if (!asked.has_tolerance()) return;
    own.absolute = asked.absolute;
    own.relative = asked.relative;
  };
  apply(problem.checker_options.comparison);
  for (TestSpec& test : problem.data.tests) {
    if (test.checker_options) apply(test.checker_options->comparison);
  }
}

TriedProgram load_tried(Session& session, const TryArguments& arguments) {
  if (!fs::exists(arguments.file)) throw UsageError(arguments.file + " does not exist");
  const Languages& languages = session.engine().toolchain.submission_languages();
  TriedProgram tried;
  if (arguments.problem.empty()) {
    tried.problem =
        problem_around(arguments.file, {arguments.tests.begin(), arguments.tests.end()});
    if (!arguments.input.empty()) tried.problem.remarks.warnings.clear();
    supply_testlib(tried.problem);
    session.adopt(tried.problem);
  } else {
    tried.problem = session.problem(arguments.problem);
  }
  add_checker_flags(tried.problem, arguments);
  // A package's own programs may read nothing outside it, but this one needs its headers.
  const auto load = tried.problem.origin.is_trusted ? load_solution : load_strangers_source;
  tried.submission.source =
      load({fs::canonical(arguments.file)}, tried.problem.source_rules(), languages);
  tried.submission.source.name = arguments.file;
  tried.submission.source.is_trusted = false;
  return tried;
}

std::string try_command_line(const Session& session, const TryArguments& arguments) {
  std::string line = fmt::format("{} try {}", session.invocation(), shell_quoted(arguments.file));
  for (const std::string& test : arguments.tests) line += " " + shell_quoted(test);
  for (const auto& [option, value] : {std::pair("--problem", arguments.problem),
                                      {"--checker", arguments.checker},
                                      {"--tolerance", arguments.tolerance}}) {
    if (!value.empty()) line += fmt::format(" {} {}", option, shell_quoted(value));
  }
  return line;
}

Exit try_tests(Session& session, const TryArguments& arguments, const TriedProgram& tried) {
  if (tried.problem.data.tests.empty() && arguments.problem.empty()) {
    throw UsageError(fmt::format(
        "found no tests beside {}, or in test/ or tests/ there. Save one as 1.in and 1.out, or "
        "give --input FILE or --problem ID.",
        arguments.file));
  }
  Engine& engine = session.engine();
  Prepared prepared = prepare(tried.problem, engine);
  if (prepared.has_drifted()) session.progress().warn(prepared.describe_drift());
  const Suite suite = select_tests(std::move(prepared.suite), arguments.globs);
  // Samples are few, and each one's verdict is a clue.
  const bool all_tests =
      arguments.all_tests || (arguments.problem.empty() && suite.tests.size() <= 20);
  std::vector<Result> results = grade(engine, suite, {tried.submission}, {.all_tests = all_tests});
  results.front().command = try_command_line(session, arguments);
  if (!arguments.no_debug)
    diagnose_results(session, suite, {&tried.submission, 1}, results, arguments.output.hide_tests);
  return present_results(session, std::move(results), {}, arguments.output);
}

WatchedPaths watched_by(const TryArguments& arguments) {
  WatchedPaths paths{.outputs = arguments.output.files()};
  if (!arguments.input.empty()) paths.files = {arguments.input};
  if (!arguments.problem.empty()) {
    paths.problems = {arguments.problem};
    paths.submissions = {arguments.file};
    return paths;
  }
  paths.loose_programs = {arguments.file};
  if (!arguments.against.empty()) {
    paths.loose_programs.push_back(arguments.against);
    paths.loose_programs.push_back(generator_recipe(arguments.generator).generator.value().path);
  } else if (arguments.input.empty()) {
    paths.loose_tests.emplace(arguments.tests.begin(), arguments.tests.end());
  }
  return paths;
}

Exit try_file(Session& session, TryArguments& arguments) {
  take_problem(arguments);
  require_consistent(arguments);
  arguments.output.require_writable();
  if (arguments.rerun.watch) watch(session, watched_by(arguments));
  session.engine(arguments.rerun.reuse).executor.start_ahead();
  TriedProgram tried = load_tried(session, arguments);
  if (!arguments.input.empty()) return try_input(session, arguments, tried);
  if (!arguments.against.empty()) return try_against(session, arguments, std::move(tried));
  return try_tests(session, arguments, tried);
}

}  // namespace

CliCommand try_command() {
  auto arguments = std::make_shared<TryArguments>();
  CliCommand command{
      .name = "try",
      .summary = "Run a file on the tests beside it, and explain a failure",
      .examples = {"judge try a.cpp", "judge try a.py --tolerance 1e-6 --time-limit 5 --watch",
                   "judge try a.cpp --input -", "judge try a.cpp --problem office --input mine.in",
                   "judge try a.cpp --against brute.py --generator gen.py"},
      .parameters = {{"FILE", &arguments->file, "The program. By default it gets 2 s and 1024 MiB.",
                      "", true},
                     {"TEST", &arguments->tests,
                      "Input files or folders (default: beside FILE, and in test/ or tests/)"},
                     {"--tests", &arguments->globs, "Only the tests whose names match", "GLOB"},
                     {"--all-tests", &arguments->all_tests,
                      "Go on after a failure, however many tests there are"},
                     {"--problem", &arguments->problem,
                      "Take the tests and the limits of this problem", "ID"},
                     {"--tolerance", &arguments->tolerance,
                      "Accept numbers with this error, such as 1e-6", "E"},
                     {"--checker", &arguments->checker,
                      "More flags for the built-in checker, or case_insensitive", "FLAGS"},
                     {"--input", &arguments->input,
                      "Run once on this, or - for stdin, and show the output", "FILE"},
                     {"--against", &arguments->against,
                      "Search for an input on which this one disagrees", "BRUTE"},
                     {"--generator", &arguments->generator,
                      "Prints an input for the search; its argument is a seed", "GEN"},
                     {"--seconds", &arguments->seconds, "How long to search (default: 15)", "N"},
                     {"--seed", &arguments->seed, "The search's first seed (default: 1)", "N"},
                     {"--no-save", &arguments->no_save,
                      "Do not save what the search finds as a test"},
                     {"--debug", &arguments->debug,
                      "With --input, look for faults even if the run ends well"},
                     {"--no-debug", &arguments->no_debug,
                      "Do not explain a failure in a debug build"}},
      .run = [arguments](Session& session) { return try_file(session, *arguments); }};
  arguments->rerun.add_to(command.parameters);
  arguments->output.add_to(command.parameters);
  return command;
}

}  // namespace judge
