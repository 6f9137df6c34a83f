#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/cli/commands.h"
#include "judge/cli/search_steps.h"
#include "judge/report/commands/mutate.h"
#include "judge/run/toolchain/sources.h"

namespace judge {
namespace {

struct MutateArguments {
  std::string problem;
  std::string solution;
  std::vector<std::string> tests;
  double seconds = 120;
  std::uint64_t seed = 1;
  bool save = false;
};

// One of the problem's solutions, or any other file.
Source solution_to_mutate(const std::string& named, const Problem& problem,
                          const Languages& languages) {
  try {
    return load_solution(
        named.empty() ? model_solution(problem) : solution_named(problem, named).program,
        problem.source_rules(), languages);
  } catch (const UsageError&) {
    if (!fs::exists(named)) throw;
    return load_strangers_source({fs::absolute(named)}, problem.source_rules(), languages);
  }
}

std::string advice_for_idle(const Campaign& campaign) {
  const bool lacked_time =
      campaign.count(MutantStatus::not_reached) + campaign.count(MutantStatus::stalled) > 0;
  if (lacked_time) return "no mutant was judged in the time given; give more --seconds";
  return "no change to the main file gave a new program; name another solution with --solution";
}

Exit mutate_solution(Session& session, const MutateArguments& arguments) {
  require_sensible_seconds(arguments.seconds);
  const Deadline deadline(arguments.seconds);
  const Problem problem = session.problem(arguments.problem);
  Engine& engine = session.engine();
  const Prepared prepared = prepare_for_search(problem, engine, arguments.save);
  const Suite chosen = select_tests(prepared.suite, arguments.tests);
  const Source solution =
      solution_to_mutate(arguments.solution, problem, engine.toolchain.submission_languages());
  const Search search(
      engine, problem, prepared,
      {{.scope = whole_scope(problem, prepared.suite), .learning_s = arguments.seconds / 2}});
  warn_of_limitation(search);

  MutationReport report{problem.id, solution.name, chosen.tests.size(),
                        run_campaign(search, chosen, solution, arguments.seed, deadline)};
  if (arguments.save)
    report.saved = add_tests(session, problem, prepared.suite, "mutant",
                             tests_asked_for(report.campaign, solution.name));
  report.seconds = deadline.spent_s();
  if (session.options().json) {
    session.print_json(mutation_json(report));
  } else {
    write_mutation_report(session.terminal(), report, engine.cache);
  }
  if (!report.campaign.has_judged_any()) {
    session.progress().warn(advice_for_idle(report.campaign));
    return Exit::wrong_usage;
  }
  return report.campaign.count(MutantStatus::missed) > 0 ? Exit::fell_short : Exit::success;
}

}  // namespace

CliCommand mutate_command() {
  auto arguments = std::make_shared<MutateArguments>();
  return {
      .name = "mutate",
      .summary = "Break the reference in small ways, and see whether the tests notice",
      .examples = {"judge mutate office", "judge mutate office --tests 'sample/*'",
                   "judge mutate office --solution accepted/interval_dp.cpp --save"},
      .parameters =
          {{"PROBLEM", &arguments->problem, "An id, or a package's folder or archive", "", true},
           {"--solution", &arguments->solution, "Mutate this accepted solution instead", "FILE"},
           {"--tests", &arguments->tests, "Judge only the tests whose names match", "GLOB"},
           {"--seconds", &arguments->seconds, "How long it may all take (default: 120)", "N"},
           {"--seed", &arguments->seed, "The same seed repeats a search (default: 1)", "N"},
           {"--save", &arguments->save, "Add the tests that are missing, and update the lock"}},
      .run = [arguments](Session& session) { return mutate_solution(session, *arguments); }};
}

}  // namespace judge
