#include "judge/report/commands/harden.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text.h"
#include "judge/report/commands/counterexample.h"
#include "judge/report/table.h"

namespace judge {
namespace {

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
  std::size_t name_width = 0;
  for (const std::string& name : report.saved) name_width = std::max(name_width, 2 + name.size());
  const std::size_t used = name_width + group_width + 9;
  const std::size_t room =
      terminal.height > 0 ? std::max<std::size_t>(30 + used, terminal.width) - used : 1000;
  Table table({{report.saved.empty() ? "" : "test"},
               {has_groups ? "group" : ""},
               {"size", Align::right},
               {"why"}});
  for (std::size_t i = 0; i < proposals.size(); ++i) {
    const ProposedTest& proposal = proposals[i];
    const std::string reason = wrapped(proposal.description, room);
    Row row{{report.saved.empty() ? "" : report.saved[i]},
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

}  // namespace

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
  if (report.is_unchecked && !report.proposals.empty())
    terminal.out << "No validator has checked them: see that the problem allows each.\n";
  if (report.saved.empty() && !report.proposals.empty()) {
    terminal.out << (report.is_package ? "To add them, `judge import` the package first.\n"
                                       : "Add them with --save.\n");
  }
}

nlohmann::ordered_json hardening_json(const HardenReport& report) {
  auto tests = nlohmann::ordered_json::array();
  for (const ProposedTest& proposal : report.proposals) {
    nlohmann::ordered_json test{
        {"group", proposal.group}, {"reason", proposal.description}, {"bytes", proposal.bytes}};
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
  if (report.is_unchecked) fields["legality_unchecked"] = true;
  if (report.counterexample) {
    fields["disagreement"] = counterexample_json(*report.counterexample);
    fields["disagreement"]["submission"] = report.dissenter;
  }
  return fields;
}

}  // namespace judge
