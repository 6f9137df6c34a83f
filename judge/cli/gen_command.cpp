#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/cli/commands.h"
#include "judge/cli/each_problem.h"
#include "judge/cli/session.h"
#include "judge/problem/testdata/prepare.h"
#include "judge/report/commands/gen.h"

namespace judge {
namespace {

struct GenArguments {
  std::vector<std::string> problems;
  bool check = false;
  bool update = false;
  bool force = false;
};

PrepareOptions options_of(const GenArguments& arguments) {
  using enum PrepareOptions::Mode;
  if (arguments.check && arguments.update) throw UsageError("give --check or --update, not both");
  return {.mode = arguments.check    ? check
                  : arguments.update ? update
                                     : sync,
          .force = arguments.force,
          .warns_of_repairs = false};
}

Exit generate_tests(Session& session, const GenArguments& arguments) {
  const PrepareOptions options = options_of(arguments);
  auto listed = nlohmann::ordered_json::array();
  Exit code = Exit::success;
  const auto generate = [&](const Problem& problem) {
    if (!problem.origin.workspace &&
        (arguments.update || (problem.data.recipes.empty() &&
                              std::ranges::all_of(problem.data.tests, [](const TestSpec& test) {
                                return test.answer.has_value();
                              }))))
      throw UsageError(problem.origin.argument + (arguments.update
                                                      ? " is a package, which has no lock"
                                                      : " is a package whose tests are all given"));
    return [&, prepared = prepare(problem, session.engine(), options)] {
      const bool is_in_order =
          !prepared.has_drifted() && (prepared.damage.empty() || !arguments.check);
      if (!is_in_order) code = Exit::fell_short;
      listed.push_back(generation_json(prepared, is_in_order));
      if (!session.options().json) write_generation(session.terminal(), prepared, is_in_order);
    };
  };
  const std::vector<Failure> failures = for_each_problem(session, arguments.problems, generate);
  if (session.options().json) session.print_json(with_failures({{"problems", listed}}, failures));
  return worst_of(code, failures);
}

}  // namespace

CliCommand gen_command() {
  auto arguments = std::make_shared<GenArguments>();
  return {.name = "gen",
          .summary = "Bring the test data up to date, and hold it against its lock",
          .examples = {"judge gen --update office", "judge gen --check --force"},
          .parameters = {{"PROBLEM", &arguments->problems, "Ids (default: all problems)"},
                         {"--check", &arguments->check,
                          "Write nothing; exit 1 if anything differs from lock.json"},
                         {"--update", &arguments->update,
                          "Accept the tests as they are now, and say what changed"},
                         {"--force", &arguments->force,
                          "Run the generators and the reference again, even if cached"}},
          .run = [arguments](Session& session) { return generate_tests(session, *arguments); }};
}

}  // namespace judge
