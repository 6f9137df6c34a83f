#include <mutex>
#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/cli/commands.h"
#include "judge/cli/each_problem.h"
#include "judge/cli/search_steps.h"
#include "judge/report/commands/harden.h"

namespace judge {
namespace {

struct HardenArguments {
  std::vector<std::string> problems;
  double seconds = 60;
  std::uint64_t seed = 1;
  std::uint64_t max_tests = 40;
  bool save = false;
};

HardenReport harden_problem(Session& session, const Problem& problem,
                            const HardenArguments& arguments) {
  const Prepared prepared = prepare_for_search(problem, session.engine(), arguments.save);
  const Deadline stopwatch(0);
  HardenReport report{harden(session.engine(), problem, prepared,
                             {arguments.seconds, arguments.seed, arguments.max_tests}),
                      problem.id, !problem.origin.workspace};
  report.seconds = stopwatch.spent_s();
  for (const std::string& note : report.notes) session.progress().warn(note);
  if (arguments.save)
    report.saved = add_tests(session, problem, prepared.suite, "harden",
                             {report.proposals.begin(), report.proposals.end()});
  return report;
}

Exit harden_problems(Session& session, const HardenArguments& arguments) {
  require_sensible_seconds(arguments.seconds);
  if (arguments.max_tests < 1 || arguments.max_tests > 1000)
    throw UsageError("--max-tests must be from 1 to 1000");
  auto listed = nlohmann::ordered_json::array();
  Exit code = Exit::success;
  std::mutex one_at_a_time;  // So that each has its seconds to itself.
  const std::vector<Failure> failures =
      for_each_problem(session, arguments.problems, [&](const Problem& problem) {
        const std::lock_guard lock(one_at_a_time);
        return [&, report = harden_problem(session, problem, arguments)] {
          if (report.counterexample) code = Exit::fell_short;
          listed.push_back(hardening_json(report));
          if (session.options().json) return;
          if (listed.size() > 1) session.terminal().out << '\n';
          write_hardening(session.terminal(), report, session.engine().cache);
          session.terminal().out.flush();
        };
      });
  if (listed.empty() && failures.empty())
    throw UsageError("this project has no problem yet; add one with `judge new ID`");
  if (session.options().json)
    session.print_json(with_failures({{"problems", listed}, {"seed", arguments.seed}}, failures));
  return worst_of(code, failures);
}

}  // namespace

CliCommand harden_command() {
  auto arguments = std::make_shared<HardenArguments>();
  return {
      .name = "harden",
      .summary = "Propose tests that stop wrong solutions that nobody has written yet",
      .examples = {"judge harden office", "judge harden office --save",
                   "judge harden --seconds 120 --max-tests 20 --save"},
      .parameters =
          {{"PROBLEM", &arguments->problems, "Ids, packages or contests (default: all problems)"},
           {"--seconds", &arguments->seconds, "The most time for each problem (default: 60)", "N"},
           {"--seed", &arguments->seed, "The same seed gives the same tests (default: 1)", "N"},
           {"--max-tests", &arguments->max_tests, "The most tests for each problem (default: 40)",
            "N"},
           {"--save", &arguments->save, "Add the tests, and update the lock"}},
      .run = [arguments](Session& session) { return harden_problems(session, *arguments); }};
}

}  // namespace judge
