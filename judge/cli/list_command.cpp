#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/each_problem.h"
#include "judge/cli/session.h"
#include "judge/report/table.h"
#include "judge/scoring/result_json.h"

namespace judge {
namespace {

std::string checker_text(const Problem& problem) {
  if (problem.task.communication() != nullptr) return "communication";
  if (problem.task.interactor() != nullptr) return "interactive";
  if (problem.task.checker) return problem.task.checker->path.filename();
  const std::vector<std::string> flags = problem.checker_options.words();
  return flags.empty() ? "tokens" : join(flags, " ");
}

nlohmann::ordered_json listing_json(const Problem& problem) {
  auto groups = nlohmann::ordered_json::array();
  for (const Group* group : shown_groups(problem.scoring)) {
    groups.push_back({{"name", group->name},
                      {"points", score_to_json(group->points)},
                      {"when", describe(group->when)}});
  }
  const auto time_limit =
      problem.limits.infers_time ? std::nullopt : std::optional(problem.limits.run.time_s);
  return {{"id", problem.id},
          {"title", problem.title},
          {"time_limit_s", score_to_json(time_limit)},
          {"memory_limit_mib", problem.limits.run.memory_mib},
          {"checker", checker_text(problem)},
          {"max_score", score_to_json(problem.scoring.points)},
          {"tests", problem.data.tests.size()},
          {"groups", groups}};
}

void add_listing(Table& table, const Problem& problem) {
  Row row{
      {problem.id, Tone::bold},
      {problem.limits.infers_time ? "inferred" : fmt::format("{:g} s", problem.limits.run.time_s)},
      {fmt::format("{} MiB", problem.limits.run.memory_mib)},
      {std::to_string(problem.data.tests.size())},
      {checker_text(problem)}};
  for (const Group* group : shown_groups(problem.scoring)) {
    const std::string when = group->when.empty() ? "" : " (" + describe(group->when) + ")";
    row.insert(row.end(), {{format_score(group->points)}, {group->name + when}});
    table.add_row(std::exchange(row, Row(5)));
  }
}

Exit list_problems(Session& session, const std::vector<std::string>& named) {
  Table table({{"problem"},
               {"time", Align::right},
               {"memory", Align::right},
               {"tests", Align::right},
               {"checker"},
               {"points", Align::right},
               {"group"}});
  auto listed = nlohmann::ordered_json::array();
  const std::vector<Failure> failures =
      for_each_problem(session, named, [&](const Problem& problem) {
        return [&, problem] {
          add_listing(table, problem);
          listed.push_back(listing_json(problem));
        };
      });
  if (session.options().json) {
    nlohmann::ordered_json fields{{"problems", listed}};
    fields.update(failures_json(failures));
    session.print_json(fields);
  } else if (listed.empty() && failures.empty()) {
    session.terminal().out << "No problem yet; add one with `judge new ID`.\n";
  } else {
    table.write(session.terminal());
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
