#include <fmt/format.h>

#include <mutex>
#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/each_problem.h"
#include "judge/report/commands/counterexample.h"
#include "judge/report/table.h"
#include "judge/search/harden/saving.h"

namespace judge {
namespace {

struct HardenArguments {
  std::vector<std::string> problems;
  double seconds = 60;
  std::uint64_t seed = 1;
  std::uint64_t max_tests = 40;
  bool save = false;
};

struct HardenReport : Hardening {
  std::string problem;
  bool is_package = false;
  std::vector<std::string> saved{};  // For each proposal, if they were.
  double seconds = 0;
};

std::string short_size(std::int64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (bytes < 1000) return fmt::format("{} B", bytes);
  return bytes < 999'500 ? fmt::format("{:.0f} kB", size / 1e3)
                         : fmt::format("{:.1f} MB", size / 1e6);
}

void write_proposals(Terminal& terminal, const HardenReport& report) {
  const std::vector<ProposedTest>& proposals = report.proposals;
  const bool has_groups = proposals.front().group != proposals.back().group;
  std::size_t group_width = 0;
  for (const ProposedTest& one : proposals)
    group_width = has_groups ? std::max(group_width, 2 + display_width(printable(one.group))) : 0;
  const std::size_t room =
      terminal.height > 0
          ? std::max<std::size_t>(30 + group_width + 16, terminal.width) - group_width - 17
          : 1000;
  Table table({{"test"}, {has_groups ? "group" : ""}, {"size", Align::right}, {"why"}});
  for (const ProposedTest& proposal : proposals) {
    const std::string reason = wrapped(proposal.reason, room);
    Row row{{proposal.hash.substr(0, 6)},
            {has_groups ? proposal.group : ""},
            {short_size(proposal.bytes)},
            {}};
    for (const std::string_view line : lines_of(reason)) {
      row.back().text = line;
      table.add_row(std::exchange(row, Row(row.size())));
    }
  }
  table.write(terminal);
  terminal.out << '\n';
}

void write_hardening(Terminal& terminal, const HardenReport& report, Cache& cache) {
  const std::string id = paint(terminal, Tone::bold, report.problem);
  if (report.counterexample) {
    terminal.out << id << ": "
                 << paint(terminal, Tone::bad, report.dissenter + " fails on a legal input")
                 << '\n';
    write_counterexample(terminal, *report.counterexample, cache);
    terminal.out << "Mend that solution, the reference or the validator. No test is proposed until "
                    "they agree.\n";
    return;
  }
  if (!report.proposals.empty()) write_proposals(terminal, report);
  terminal.out << fmt::format("{}: {} {} ({} in {:.0f} s)\n", id,
                              count_of(report.proposals.size(), "test"),
                              report.saved.empty() ? "proposed" : "added and locked",
                              count_of(report.trials, "input"), report.seconds);
  if (!report.is_complete)
    terminal.out << "The search was cut short; more --seconds may give better tests.\n";
  if (!report.saved.empty()) {
    terminal.out << "Their names start with harden-, in manual/ and in recipes.txt.\n";
  } else if (!report.proposals.empty()) {
    terminal.out << (report.is_package ? "To add them, `judge import` the package first.\n"
                                       : "Add them with --save.\n");
  }
}

nlohmann::ordered_json hardening_json(const HardenReport& report) {
  auto tests = nlohmann::ordered_json::array();
  for (const ProposedTest& proposal : report.proposals) {
    nlohmann::ordered_json test{
        {"group", proposal.group}, {"reason", proposal.reason}, {"bytes", proposal.bytes}};
    if (proposal.recipe.empty()) test["input"] = proposal.input;
    if (!proposal.recipe.empty()) test["recipe"] = proposal.recipe;
    if (!report.saved.empty()) test["saved"] = report.saved[tests.size()];
    tests.push_back(std::move(test));
  }
  nlohmann::ordered_json fields{{"problem", report.problem},
                                {"tests", tests},
                                {"complete", report.is_complete},
                                {"trials", report.trials},
                                {"seconds", report.seconds}};
  if (report.counterexample) {
    fields["disagreement"] = counterexample_json(*report.counterexample);
    fields["disagreement"]["submission"] = report.dissenter;
  }
  return fields;
}

HardenReport harden_problem(Session& session, const Problem& problem,
                            const HardenArguments& arguments) {
  const Prepared prepared = prepare_for_search(session, problem, arguments.save);
  const Deadline stopwatch(0);
  HardenReport report{harden(session.engine(), problem, prepared,
                             {arguments.seconds, arguments.seed, arguments.max_tests}),
                      problem.id, !problem.origin.workspace};
  report.seconds = stopwatch.spent_s();
  for (const std::string& note : report.notes) session.progress().warn(note);
  if (arguments.save && !report.proposals.empty()) {
    report.saved = save_proposals(problem, prepared.suite, report.proposals);
    lock_new_tests(session, problem, report.saved);
  }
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
  nlohmann::ordered_json fields{{"problems", listed}, {"seed", arguments.seed}};
  fields.update(failures_json(failures));
  if (session.options().json) session.print_json(fields);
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
