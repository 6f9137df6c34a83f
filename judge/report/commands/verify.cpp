#include "judge/report/commands/verify.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <span>
#include <utility>

#include "judge/base/text.h"
#include "judge/report/ignored.h"
#include "judge/report/terminal.h"
#include "judge/report/terminal_folding.h"
#include "judge/report/wording.h"
#include "judge/scoring/result_json.h"
#include "judge/verify/precision.h"
#include "judge/verify/solution_checks.h"

namespace judge {
namespace {

// How much of a verification is shown.
struct VerifyLevel {
  enum Lists {
    everything,
    no_grid,
    no_subtasks,
    no_solutions,
    no_passed_checks,
    no_warnings
  } lists;
  std::size_t findings = SIZE_MAX;  // Of each check.
  std::size_t finding_lines = SIZE_MAX;
};

constexpr std::array<VerifyLevel, 9> verify_levels{{{VerifyLevel::everything},
                                                    {VerifyLevel::no_grid},
                                                    {VerifyLevel::no_subtasks},
                                                    {VerifyLevel::no_solutions},
                                                    {VerifyLevel::no_passed_checks},
                                                    {VerifyLevel::no_passed_checks, 5, 6},
                                                    {VerifyLevel::no_passed_checks, 3, 3},
                                                    {VerifyLevel::no_passed_checks, 1, 2},
                                                    {VerifyLevel::no_warnings, 1, 2}}};

Cell cell_of(Check::Status status) {
  const std::array<Cell, 4> cells{{{"skipped", Tone::dim},
                                   {"passed", Tone::good},
                                   {"warning", Tone::warning},
                                   {"failed", Tone::bad}}};
  return cells.at(static_cast<std::size_t>(status));
}

// The groups that are worth points, as indices into a result's. None unless there are several.
std::vector<std::size_t> subtasks_of(const Result& result) {
  std::vector<std::size_t> subtasks;
  for (std::size_t i = 0; i < result.groups.size(); ++i) {
    if (result.groups[i].points > 0) subtasks.push_back(i);
  }
  return subtasks.size() > 1 ? subtasks : std::vector<std::size_t>();
}

// Its points, or else why it has none.
Cell subtask_cell(const GroupResult& group) {
  if (group.verdict == Verdict::skipped) return {"-", Tone::dim};
  if (is_failure(group.verdict) && group.score == 0)
    return {std::string(code_of(group.verdict)), tone_of(group.verdict)};
  return {format_score(group.score), group.score >= group.points ? Tone::good : Tone::warning};
}

Table subtask_table(const std::vector<SolutionRun>& runs, std::span<const std::size_t> subtasks) {
  std::vector<Column> columns{{"subtask"}};
  Row points{{"points", Tone::dim}};
  for (const std::size_t i : subtasks) {
    const GroupResult& group = runs.front().result.groups[i];
    const bool is_nested = group.name.starts_with("secret/");
    columns.push_back({shortened_to(group.name.substr(is_nested ? 7 : 0), 16), Align::right});
    points.push_back({format_score(group.points), Tone::dim});
  }
  Table table(std::move(columns));
  table.add_row(std::move(points));
  for (const auto& [solution, result] : runs) {
    Row row{{solution.name}};
    for (const std::size_t i : subtasks) row.push_back(subtask_cell(result.groups.at(i)));
    table.add_row(std::move(row));
  }
  return table;
}

// What is too wide goes on in another table.
void write_subtasks(Terminal& terminal, const std::vector<SolutionRun>& runs) {
  const std::vector<std::size_t> subtasks = subtasks_of(runs.front().result);
  for (std::span<const std::size_t> rest = subtasks; !rest.empty();) {
    std::size_t count = 1;
    while (count < rest.size() &&
           std::cmp_less_equal(subtask_table(runs, rest.first(count + 1)).width(), terminal.width))
      ++count;
    subtask_table(runs, rest.first(count)).write(terminal);
    terminal.out << '\n';
    rest = rest.subspan(count);
  }
}

void write_solutions(Terminal& terminal, const Verification& verification) {
  const auto& runs = verification.solutions.runs;
  const bool has_lone_catch = std::any_of(runs.begin(), runs.end(), [](const SolutionRun& run) {
    return only_failed_test(run.result).has_value();
  });
  Table table({{"solution"},
               {"verdict"},
               {"score", Align::right},
               {"slowest", Align::right},
               {verification.has_tolerance ? "worst error" : "", Align::right},
               {has_lone_catch ? "caught only by" : ""}});
  for (const auto& [solution, result] : runs) {
    table.add_row(
        {{solution.name},
         {std::string(code_of(result.verdict)), tone_of(result.verdict)},
         {result.score ? format_score(*result.score) : ""},
         {slowest_time_text(result)},
         {verification.has_tolerance ? fmt::format("{:.2g}", worst_error_of(result)) : ""},
         {only_failed_test(result).value_or(""), Tone::warning}});
  }
  table.write(terminal);
  const auto reuses = [](const SolutionRun& run) { return has_reused(run.result); };
  if (std::any_of(runs.begin(), runs.end(), reuses))
    terminal.out << paint(terminal, Tone::dim, reuse_notice) << '\n';
}

void write_solution_counts(Terminal& terminal, const std::vector<SolutionRun>& runs) {
  std::vector<Verdict> verdicts;
  verdicts.reserve(runs.size());
  for (const SolutionRun& run : runs) verdicts.push_back(run.result.verdict);
  terminal.out << count_of(runs.size(), "solution") << ": " << count_by_verdict(terminal, verdicts)
               << '\n';
}

// The text goes on where `start` ends, and its later lines stand under its first.
void write_hanging(Terminal& terminal, std::string start, std::size_t indent, Tone tone,
                   std::string_view text) {
  const std::size_t width = std::max<std::size_t>(terminal.width, 2 * indent) - indent;
  const std::string lines = terminal.height > 0 ? wrapped(text, width) : std::string(text);
  if (lines.empty()) terminal.out << start << '\n';
  for (const std::string_view line : lines_of(lines))
    terminal.out << std::exchange(start, std::string(indent, ' ')) << paint(terminal, tone, line)
                 << '\n';
}

std::string status_column(const Terminal& terminal, Check::Status status) {
  const Cell cell = cell_of(status);
  return paint(terminal, cell.tone, fmt::format("{:<7}", cell.text)) + "  ";
}

void write_check(Terminal& terminal, const Check& check, const VerifyLevel& level) {
  const std::string name = fmt::format("{:<10}  ", replace_all(check.name, "_", " "));
  write_hanging(terminal, status_column(terminal, check.status()) + name, 9 + name.size(),
                Tone::plain, check.summary);
  std::vector<Check::Finding> findings = check.findings;
  if (findings.size() > level.findings) {
    std::ranges::stable_sort(findings, std::greater(), &Check::Finding::status);
    findings.resize(level.findings);
  }
  for (const auto& [status, message] : findings)
    write_hanging(terminal, "         - ", 11, cell_of(status).tone,
                  head_of(message, level.finding_lines, SIZE_MAX));
  if (const std::size_t more = check.findings.size() - findings.size(); more > 0)
    terminal.out << fmt::format("{:9}… and {} more\n", "", more);
}

// The worst come last, next to the verdict.
void write_checks(Terminal& terminal, const std::vector<Check>& checks, const VerifyLevel& level) {
  using enum Check::Status;
  for (const Check::Status status : {passed, skipped, warning, failed}) {
    const bool only_names =
        status != failed && level.lists >= (status == warning ? VerifyLevel::no_warnings
                                                              : VerifyLevel::no_passed_checks);
    std::vector<std::string> names;
    for (const Check& check : checks) {
      if (check.status() != status) continue;
      names.push_back(replace_all(check.name, "_", " "));
      if (!only_names) write_check(terminal, check, level);
    }
    if (only_names && !names.empty())
      write_hanging(terminal, status_column(terminal, status), 9, Tone::plain, join(names, ", "));
  }
}

void write_readiness(Terminal& terminal, const Verification& verification) {
  const bool is_ready = verification.is_ready();
  terminal.out << '\n' << paint(terminal, Tone::bold, verification.problem);
  const std::array words = verification.is_subset
                               ? std::array{": the solutions named ", "pass", "do not pass"}
                               : std::array{" is ", "ready", "not ready"};
  terminal.out << words[0]
               << paint(terminal, is_ready ? Tone::good : Tone::bad, words[is_ready ? 1 : 2])
               << '\n';
}

nlohmann::ordered_json check_json(const Check& check) {
  auto findings = nlohmann::ordered_json::array();
  for (const Check::Finding& finding : check.findings)
    findings.push_back({{"status", cell_of(finding.status).text}, {"message", finding.message}});
  return {{"name", check.name},
          {"status", cell_of(check.status()).text},
          {"summary", check.summary},
          {"findings", findings}};
}

}  // namespace

void write_verification(Terminal& terminal, const Verification& verification) {
  write_fitted(terminal, verify_levels.size() - 1, [&](Terminal& to, std::size_t number) {
    const VerifyLevel& level = verify_levels.at(number);
    if (!verification.solutions.runs.empty() && level.lists >= VerifyLevel::no_solutions) {
      write_solution_counts(to, verification.solutions.runs);
    } else if (!verification.solutions.runs.empty()) {
      if (level.lists == VerifyLevel::everything) {
        write_grid(to, results_of(verification));
        to.out << '\n';
      }
      if (level.lists < VerifyLevel::no_subtasks) write_subtasks(to, verification.solutions.runs);
      write_solutions(to, verification);
      to.out << '\n';
    }
    write_checks(to, verification.checks, level);
    write_readiness(to, verification);
  });
}

nlohmann::ordered_json verification_json(const Verification& verification) {
  auto checks = nlohmann::ordered_json::array();
  for (const Check& check : verification.checks) checks.push_back(check_json(check));
  auto solutions = nlohmann::ordered_json::array();
  for (const auto& [solution, result] : verification.solutions.runs) {
    solutions.push_back({{"submission", result.submission}});
    if (const auto test = only_failed_test(result)) solutions.back()["caught_only_by"] = *test;
    for (const std::size_t i : subtasks_of(result)) {
      const GroupResult& group = result.groups[i];
      solutions.back()["subtasks"].push_back({{"name", group.name},
                                              {"verdict", code_of(group.verdict)},
                                              {"score", score_to_json(group.score)},
                                              {"points", score_to_json(group.points)}});
    }
    if (verification.has_tolerance) solutions.back()["worst_error"] = worst_error_of(result);
  }
  nlohmann::ordered_json fields{{"problem", verification.problem},
                                {"ready", verification.is_ready()},
                                {"checks", checks},
                                {"solutions", solutions}};
  fields.update(ignored_json(verification.solutions.ignored));
  if (verification.is_subset) fields["subset"] = true;
  if (const auto limit_s = verification.suggested_time_limit_s)
    fields["suggested_time_limit_s"] = *limit_s;
  if (const auto& range = verification.time_limit_range_s) {
    fields["time_limit_range"] = {{"min_s", range->low}, {"may_go_higher", range->may_go_higher}};
    if (std::isfinite(range->high)) fields["time_limit_range"]["max_s"] = range->high;
  }
  return fields;
}

std::vector<Result> results_of(const Verification& verification) {
  std::vector<Result> results;
  results.reserve(verification.solutions.runs.size());
  for (const SolutionRun& run : verification.solutions.runs) results.push_back(run.result);
  return results;
}

}  // namespace judge
