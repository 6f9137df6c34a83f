#include "judge/report/commands/mutate.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "judge/base/text.h"
#include "judge/report/commands/counterexample.h"
#include "judge/report/table.h"

namespace judge {
namespace {

struct StatusWords {
  MutantStatus status;
  Tone tone;
  const char* words;
};

constexpr std::array<StatusWords, 7> status_words{{
    {MutantStatus::killed, Tone::good, "killed by the tests"},
    {MutantStatus::missed, Tone::bad, "wrong, but missed by the tests"},
    {MutantStatus::possibly_equivalent, Tone::plain, "possibly equivalent"},
    {MutantStatus::stalled, Tone::warning, "very slow, with no time left to run them to the limit"},
    {MutantStatus::not_reached, Tone::warning, "not reached in the time given"},
    {MutantStatus::not_compiled, Tone::dim, "not counted: they do not compile"},
    {MutantStatus::same_program, Tone::dim, "not counted: they compile to the same program"},
}};

// A line that is too long loses its ends, so that the change is still shown.
void write_changed_line(Terminal& terminal, const ChangedLine& line) {
  const auto width = static_cast<std::size_t>(std::max(40, terminal.width - 10)) - 2;
  const std::string before = printable(line.before);
  const std::string after = printable(line.after);
  std::size_t skipped = 0;
  if (std::max(display_width(before), display_width(after)) > width) {
    auto change = std::ranges::mismatch(before, after).in1;
    while (change != before.end() && (*change & 0xC0) == 0x80) --change;  // Within a character.
    const std::string_view start(before.begin(), change);
    skipped = start.size() - last_columns(start, width / 2).size();
  }
  const auto fitted = [&](const std::string& text) {
    const std::string rest = (skipped > 0 ? "…" : "") + text.substr(skipped);
    return display_width(rest) <= width ? rest : fmt::format("{}…", first_columns(rest, width - 1));
  };
  terminal.out << fmt::format("{:>6}  {}\n{:>6}  + {}\n", line.number,
                              paint(terminal, Tone::dim, "- " + fitted(before)), "", fitted(after));
}

void write_equivalents(Terminal& terminal, const Campaign& campaign) {
  if (campaign.count(MutantStatus::possibly_equivalent) == 0) return;
  terminal.out << paint(terminal, Tone::bold, "Possibly equivalent")
               << fmt::format(": no failure on {}{}\n", count_of(campaign.trials, "input"),
                              campaign.search_was_cut_short ? ", when the time ran out" : "");
  for (const Mutant& mutant : campaign.mutants) {
    if (mutant.status == MutantStatus::possibly_equivalent)
      write_changed_line(terminal, mutant.line);
  }
  terminal.out << '\n';
}

// Each input is shown once, with all the mutants that it exposes.
void write_missed(Terminal& terminal, const Campaign& campaign, Cache& cache) {
  std::set<std::string> shown_inputs;
  for (const Mutant& first : campaign.mutants) {
    if (!first.counterexample || !shown_inputs.insert(first.counterexample->input).second) continue;
    terminal.out << paint(terminal, Tone::bad, "Missed by the tests") << '\n';
    write_changed_line(terminal, first.line);
    write_counterexample(terminal, *first.counterexample, cache);
    const char* heading = "  It also exposes\n";
    for (const Mutant& other : campaign.mutants) {
      if (&other == &first || !other.counterexample) continue;
      if (other.counterexample->input != first.counterexample->input) continue;
      terminal.out << std::exchange(heading, "");
      write_changed_line(terminal, other.line);
    }
    terminal.out << '\n';
  }
}

void write_conclusion(Terminal& terminal, const MutationReport& report) {
  const Campaign& campaign = report.campaign;
  if (!report.saved.empty()) {
    terminal.out << "Now among the tests: " << printable(join(report.saved, ", ")) << '\n';
  } else if (campaign.count(MutantStatus::missed) > 0) {
    terminal.out << paint(terminal, Tone::bad, "The tests are weak.")
                 << " --save adds the inputs above.\n";
  } else if (!campaign.has_judged_any()) {
    terminal.out << paint(terminal, Tone::warning, "Nothing is known about the tests.") << '\n';
  } else if (!campaign.is_complete()) {
    terminal.out << "No weakness found so far, but the time ran out. Give more --seconds.\n";
  } else {
    terminal.out << paint(terminal, Tone::good, "No weakness found.") << '\n';
  }
}

}  // namespace

void write_mutation_report(Terminal& terminal, const MutationReport& report, Cache& cache) {
  const Campaign& campaign = report.campaign;
  write_equivalents(terminal, campaign);
  write_missed(terminal, campaign, cache);
  terminal.out << paint(terminal, Tone::bold, report.solution)
               << fmt::format(": {} on {}, in {:.0f} s\n",
                              count_of(campaign.mutants.size(), "mutant"),
                              count_of(report.tests, "test"), report.seconds);
  Table counts({{"", Align::right}, {}});
  for (const StatusWords& row : status_words) {
    if (const std::size_t count = campaign.count(row.status))
      counts.add_row({{std::to_string(count), row.tone}, {row.words, row.tone}});
  }
  counts.write(terminal, 2);
  write_conclusion(terminal, report);
}

nlohmann::ordered_json mutation_json(const MutationReport& report) {
  nlohmann::ordered_json counts;
  for (const StatusWords& row : status_words)
    counts[std::string(name_of(row.status))] = report.campaign.count(row.status);
  auto mutants = nlohmann::ordered_json::array();
  for (const Mutant& mutant : report.campaign.mutants) {
    mutants.push_back({{"status", name_of(mutant.status)},
                       {"kind", mutant.kind},
                       {"line", mutant.line.number},
                       {"before", mutant.line.before},
                       {"after", mutant.line.after}});
    if (mutant.counterexample) mutants.back().update(counterexample_json(*mutant.counterexample));
  }
  nlohmann::ordered_json json{{"problem", report.problem},
                              {"solution", report.solution},
                              {"weak", report.campaign.count(MutantStatus::missed) > 0},
                              {"complete", report.campaign.is_complete()},
                              {"tests", report.tests},
                              {"trials", report.campaign.trials},
                              {"seconds", report.seconds},
                              {"counts", counts},
                              {"saved", report.saved},
                              {"mutants", mutants}};
  if (report.campaign.is_unchecked) json["legality_unchecked"] = true;
  return json;
}

}  // namespace judge
