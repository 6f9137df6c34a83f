#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/cli/try_request.h"
#include "judge/report/commands/counterexample.h"
#include "judge/report/commands/stress.h"
#include "judge/run/toolchain/sources.h"
#include "judge/search/stress/against.h"
#include "judge/search/stress/seeded_inputs.h"

namespace judge {
namespace {

fs::path existing_program(const fs::path& path) {
  if (fs::exists(path)) return fs::canonical(path);
  throw UsageError(path.string() +
                   " does not exist; name a source file, which judge builds and runs itself");
}

// A wrong brute force would get a right program blamed.
void warn_if_brute_fails(Session& session, const Suite& suite, const Oracle& oracle) {
  constexpr std::int64_t max_sample_bytes = 1000;
  session.engine().executor.for_each(suite.tests.size(), [&](std::size_t i, Worker& worker) {
    const TestCase& test = suite.tests[i];
    if (test.input.size > max_sample_bytes) return;
    const TestResult result = oracle.run(oracle.reference(), test, worker);
    if (result.verdict == Verdict::wrong_answer)
      session.progress().warn(fmt::format("{} is itself wrong on {}: {}", oracle.reference().name(),
                                          test.label.name, result.message));
  });
}

// Beside the other tests if they are NAME.in files, or else beside the program. It is named after
// the program, since the folder may hold other problems.
std::string save_beside_tests(const Problem& problem, const fs::path& program,
                              const TestCase& test) {
  fs::path folder = problem.origin.root;
  std::string ending = ".out";
  for (const TestSpec& other : problem.data.tests) {
    const auto& input = std::get<fs::path>(other.input);
    const fs::path answer = other.answer.value_or(input);
    if (input.extension() != ".in" || input.parent_path() != answer.parent_path()) continue;
    folder = input.parent_path();
    if (answer.extension() == ".ans") ending = ".ans";
  }
  for (const TestSpec& other : problem.data.tests) {
    const auto& input = std::get<fs::path>(other.input);
    if (std::cmp_equal(fs::file_size(input), test.input.size) &&
        read_file(input) == test.input.text())
      return shown(input);
  }
  std::string stem =
      folder / fmt::format("{}-stress-{}", program.stem().native(), test.input.hash.substr(0, 6));
  while (fs::exists(stem + ".in") || fs::exists(stem + ending)) stem += "x";
  replace_file(stem + ending, test.answer.text());
  replace_file(stem + ".in", test.input.text());
  return shown(stem + ".in");
}

}  // namespace

Recipe generator_recipe(const std::string& words) {
  std::vector<std::string> parts = fs::exists(words) ? std::vector{words} : words_of(words);
  if (parts.empty()) throw UsageError("--generator needs a file");
  return {.name = "",
          .generator = ProgramPath{parts.front()},
          .arguments = {parts.begin() + 1, parts.end()}};
}

Exit try_against(Session& session, const TryArguments& arguments, TriedProgram tried) {
  constexpr std::size_t few_inputs = 30;
  require_sensible_seconds(arguments.seconds);
  Engine& engine = session.engine();
  Problem& problem = tried.problem;
  problem.jury.reference = {existing_program(arguments.against)};
  const Recipe recipe = generator_recipe(arguments.generator);
  const Tool generator = load_tool({existing_program(recipe.generator.value().path)},
                                   problem.source_rules(), engine.toolchain.languages());
  const Prepared prepared = prepare(problem, engine, {.needs_tests = false});
  const Source& source = tried.submission.source;
  const Program program = build_suspect(engine, source);
  const Oracle oracle(engine, problem, prepared,
                      {.scope = whole_scope(problem, prepared.suite),
                       .is_brute_force = true,
                       .uses_probes = false});
  SeededInputs inputs(engine, generator, recipe, problem.limits.tools, arguments.seed);
  warn_if_brute_fails(session, prepared.suite, oracle);

  StressReport report{
      stress_with_generator(engine, oracle, inputs, program, Deadline(arguments.seconds)),
      source.name, arguments.seed};
  if (report.counterexample && !arguments.no_save) {
    const std::optional<TestCase> test = engine.executor.run(
        [&](Worker& worker) { return oracle.make_test(report.counterexample->input, worker); });
    try {
      if (test) report.saved_as = save_beside_tests(problem, arguments.file, *test);
    } catch (const std::runtime_error& error) {
      session.progress().warn(fmt::format("the input was not saved as a test: {}", error.what()));
    }
  }
  if (!arguments.no_debug) diagnose_counterexample(engine, prepared.suite, oracle, source, report);
  if (!report.counterexample && report.trials < few_inputs && report.repeats > report.trials) {
    session.progress().warn(fmt::format(
        "{} made only {}; seed it from its first argument, not from the clock or a constant",
        generator.source.name, count_of(report.trials, "different input")));
  }
  if (!report.counterexample && report.trials == 0)
    throw DataError("no legal input was tried; give more --seconds, or check the validator");
  return present_stress(session, report, oracle);
}

}  // namespace judge
