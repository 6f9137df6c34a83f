#include <nlohmann/json.hpp>

#include "judge/cli/commands.h"
#include "judge/cli/each_problem.h"
#include "judge/cli/session.h"
#include "judge/report/commands/list.h"

namespace judge {
namespace {

Exit list_problems(Session& session, const std::vector<std::string>& named) {
  std::vector<Problem> problems;
  const std::vector<Failure> failures = for_each_problem(
      session, named,
      [&](const Problem& problem) { return [&, problem] { problems.push_back(problem); }; });
  if (session.options().json) {
    session.print_json(with_failures(listing_json(problems), failures));
  } else if (problems.empty() && failures.empty()) {
    session.terminal().out << "No problem yet; add one with `judge new ID`.\n";
  } else {
    write_listing(session.terminal(), problems);
  }
  return worst_of(Exit::success, failures);
}

}  // namespace

CliCommand list_command() {
  auto problems = std::make_shared<std::vector<std::string>>();
  return {.name = "list",
          .summary = "Show the problems, with their limits, groups and test counts",
          .examples = {"judge list", "judge list contest/hello --json"},
          .parameters = {{"PROBLEM", problems.get(),
                          "Ids, packages or contests (default: all problems)"}},
          .run = [problems](Session& session) { return list_problems(session, *problems); }};
}

}  // namespace judge
