#include "judge/report/commands/review.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "judge/base/text.h"
#include "judge/report/changes.h"
#include "judge/report/html.h"
#include "judge/report/junit.h"
#include "judge/report/markdown.h"
#include "judge/report/terminal.h"
#include "judge/report/wording.h"

namespace judge {
namespace {

std::size_t failed_remarks(const Review& review) {
  return review.count(Remark::Status::failed) + review.count(Remark::Status::unjudged);
}

const Result* result_for(const Remark& remark, const Review& review) {
  const auto found = std::ranges::find(review.results, remark.subject, &Result::submission);
  return found == review.results.end() ? nullptr : &*found;
}

Tone tone_of_remark(Remark::Status status) {
  using enum Remark::Status;
  return status == passed    ? Tone::good
         : status == warning ? Tone::warning
         : status >= failed  ? Tone::bad
                             : Tone::dim;
}

void write_indented(Terminal& terminal, std::string_view text, std::size_t indent) {
  for (const std::string_view line : lines_of(text))
    terminal.out << std::string(indent, ' ') << printable(line) << '\n';
}

std::string conclusion_of(const Review& review) {
  std::vector<std::string> counts;
  const auto add = [&](std::size_t count, const char* noun, const char* end) {
    if (count > 0) counts.push_back(count_of(count, noun) + end);
  };
  add(failed_remarks(review), "fault", "");
  add(review.count(Remark::Status::warning), "warning", "");
  add(review.results.size(), "changed solution", " judged");
  add(review.problems.size(), "changed problem", "");
  return fmt::format("Review {}: {}", failed_remarks(review) > 0 ? "failed" : "passed",
                     counts.empty() ? "no solution or problem was changed" : join(counts, ", "));
}

void write_remarks_and_effects(Terminal& terminal, const Review& review) {
  for (const Remark& remark : review.remarks) {
    const Result* const result = result_for(remark, review);
    terminal.out << paint(terminal, tone_of_remark(remark.status),
                          fmt::format("{:8}", name_of(remark.status)))
                 << "  " << printable(remark.subject);
    if (result != nullptr)
      terminal.out << "  " << code_of(result->verdict) << ' ' << score_text(*result);
    terminal.out << '\n';
    if (remark.status != Remark::Status::passed || result == nullptr)
      write_indented(terminal, head_of(remark.message, 20, 2000), 12);
  }
  if (!review.remarks.empty()) terminal.out << '\n';
  for (const ChangedProblem& problem : review.problems) {
    terminal.out << paint(terminal, Tone::bold, "Changes to " + problem.id) << '\n';
    for (const std::string& change : problem.changes) write_indented(terminal, change, 2);
    terminal.out << '\n';
    if (problem.after.empty()) continue;
    write_changes(terminal, changes_between(problem.before, problem.after));
    terminal.out << '\n';
  }
}

}  // namespace

void write_review(Terminal& terminal, const Review& review) {
  for (const Remark& remark : review.remarks) {
    const Result* const result = result_for(remark, review);
    if (result == nullptr || remark.status < Remark::Status::failed) continue;
    write_detail(terminal, *result);
    terminal.out << '\n';
  }
  write_remarks_and_effects(terminal, review);
  terminal.out << paint(terminal, failed_remarks(review) > 0 ? Tone::bad : Tone::good,
                        conclusion_of(review))
               << '\n';
}

void write_review_markdown(std::ostream& out, const Review& review) {
  constexpr std::size_t max_comment_bytes = 65'000;
  std::ostringstream plain;
  Terminal page{.out = plain, .width = 120};
  write_remarks_and_effects(page, review);
  // Indented lines are code, in which GitHub sees no markup.
  const std::string text = fmt::format(
      "## {} {}\n\n    {}\n\n", failed_remarks(review) > 0 ? "❌" : "✅", conclusion_of(review),
      replace_all(head_of(plain.str(), 1000, 40'000), "\n", "\n    "));
  std::ostringstream scores;
  if (!review.results.empty())
    scores << "Below, a solution has \"passed\" if it has full marks, whatever it "
              "promises.\n\n";
  write_markdown(scores, review.results, {});
  const bool fits = text.size() + scores.str().size() <= max_comment_bytes;
  out << text
      << (fits ? scores.str()
               : "_The scores are left out to fit a comment. `--html` and `--json` have them._\n");
}

void write_review_html(std::ostream& out, const Review& review) {
  std::vector<std::string> lines{conclusion_of(review)};
  for (const Remark& remark : review.remarks) {
    if (remark.status >= Remark::Status::warning)
      lines.push_back(
          fmt::format("{} {}: {}", name_of(remark.status), remark.subject, remark.message));
  }
  write_html(out, review.results, unscored_files(review), head_of(join(lines, "\n"), 50, 20'000));
}

void write_review_junit(std::ostream& out, const Review& review) {
  using Status = Remark::Status;
  using enum JunitCase::Outcome;
  static const std::map<Status, JunitCase::Outcome> outcomes{
      {Status::passed, passed},  {Status::ignored, skipped}, {Status::removed, skipped},
      {Status::warning, passed}, {Status::failed, failure},  {Status::unjudged, error}};
  std::vector<JunitCase> cases;
  cases.reserve(review.remarks.size());
  for (const Remark& remark : review.remarks) {
    cases.push_back(
        {remark.subject, outcomes.at(remark.status),
         remark.message.empty() ? std::string(name_of(remark.status)) : remark.message});
  }
  write_junit_cases(out, "review", cases);
}

nlohmann::ordered_json review_json(const Review& review) {
  using nlohmann::ordered_json;
  ordered_json remarks = ordered_json::array();
  for (const Remark& remark : review.remarks) {
    remarks.push_back({{"status", name_of(remark.status)},
                       {"subject", remark.subject},
                       {"message", remark.message}});
  }
  ordered_json problems = ordered_json::array();
  for (const ChangedProblem& problem : review.problems) {
    problems.push_back({{"problem", problem.id}, {"changes", problem.changes}});
    if (!problem.after.empty())
      problems.back().update(changes_to_json(changes_between(problem.before, problem.after)));
  }
  return {{"passed", failed_remarks(review) == 0},
          {"remarks", remarks},
          {"changed_problems", problems}};
}

std::vector<IgnoredFile> unscored_files(const Review& review) {
  std::vector<IgnoredFile> files;
  for (const Remark& remark : review.remarks) {
    const bool has_no_score =
        remark.status == Remark::Status::ignored || remark.status >= Remark::Status::failed;
    if (has_no_score && result_for(remark, review) == nullptr)
      files.push_back({remark.subject, remark.message});
  }
  return files;
}

}  // namespace judge
