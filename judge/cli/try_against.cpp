#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/cli/search_steps.h"
#include "judge/cli/try_request.h"
#include "judge/run/toolchain/sources.h"
#include "judge/search/stress/against.h"

namespace judge {
namespace {

fs::path existing_program(const fs::path& path) {
  if (fs::exists(path)) return fs::canonical(path);
  throw UsageError(path.string() +
                   " does not exist; name a source file, which judge builds and runs itself");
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
  warn_if_brute_fails(engine, prepared.suite, oracle);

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
  return present_stress(session, report);
}

}  // namespace judge
