#include "judge/scoring/summary.h"

#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/model/scoring.h"

namespace judge {
namespace {

void mark_counted(const Group& group, std::vector<bool>& counted) {
  if (!group.counts) return;
  for (const std::size_t test : group.tests) counted[test] = true;
  for (const Group& subgroup : group.groups) mark_counted(subgroup, counted);
}

// Any judge error, or else the first failure that the scoring does not ignore.
std::optional<std::size_t> decisive_test(const std::vector<TestResult>& tests,
                                         const Group& scoring) {
  std::vector<bool> counted(tests.size());
  mark_counted(scoring, counted);
  std::optional<std::size_t> first_failure;
  for (std::size_t test = 0; test < tests.size(); ++test) {
    if (tests[test].verdict == Verdict::judge_error) return test;
    if (!first_failure && counted[test] && is_failure(tests[test].verdict)) first_failure = test;
  }
  return first_failure;
}

void withhold_score(Result& result) {
  result.verdict = Verdict::judge_error;
  result.score.reset();
  for (GroupResult& group : result.groups) group.score = 0;
}

}  // namespace

std::shared_ptr<const std::vector<TestLabel>> labels_of(const Suite& suite) {
  auto labels = std::make_shared<std::vector<TestLabel>>();
  for (const TestCase& test : suite.tests) labels->push_back(test.label);
  return labels;
}

std::string shown_text(const DataFile& file) {
  const std::string start = file.size <= DataFile::max_inline_bytes
                                ? file.text()
                                : read_at(file.open(), 0, 2 * max_shown_bytes);
  return head_of(start, max_shown_bytes, max_shown_bytes);
}

std::shared_ptr<const ProblemOutline> outline_of(const Suite& suite) {
  ProblemOutline outline{suite.limits, suite.scoring, suite.task.unit_tests() != nullptr};
  ProblemOutline::Reference reference;
  for (std::size_t i = 0; i < suite.tests.size(); ++i) {
    const TestCase& test = suite.tests[i];
    if (test.label.is_sample && outline.samples.size() < max_shown_samples)
      outline.samples[i] = {shown_text(test.input), shown_text(test.answer),
                            shell_line(test.arguments)};
    if (test.reference_ms > reference.cpu_ms) reference.slowest_test = test.label.name;
    reference.cpu_ms = std::max(reference.cpu_ms, test.reference_ms);
    reference.memory_kib = std::max(reference.memory_kib, test.reference_kib);
  }
  if (!reference.slowest_test.empty()) outline.reference = std::move(reference);
  return std::make_shared<const ProblemOutline>(std::move(outline));
}

std::vector<std::pair<std::string, std::string>> shown_code(const Source& source) {
  std::vector<std::pair<std::string, std::string>> code;
  if (source.language == outputs_language || source.units.empty()) return code;
  std::size_t room = 4 * max_shown_bytes;
  const auto add = [&](const std::string& name, const std::string& text) {
    if (source.is_included(name)) return;
    code.emplace_back(name, head_of(text, max_shown_bytes, std::min(room, max_shown_bytes)));
    room -= std::min(room, code.back().second.size());
  };
  for (const bool is_main : {true, false}) {
    for (const auto& [name, text] : source.files) {
      if ((name == source.own_unit()) == is_main) add(name, text);
    }
  }
  return code;
}

Result blank_result(const Suite& suite, std::shared_ptr<const std::vector<TestLabel>> labels,
                    const Source& source) {
  Result result;
  result.problem = suite.problem;
  result.submission = source.name;
  result.language = source.language;
  result.limits = suite.limits;
  result.max_score = suite.scoring.points;
  result.lower_is_better = suite.scoring.lower_is_better;
  result.is_subset = suite.is_subset;
  result.labels = std::move(labels);
  return result;
}

void summarize(Result& result, const Suite& suite, const GroupGrader& grader) {
  const auto is_error = [](const TestResult& test) { return test.verdict == Verdict::judge_error; };
  Tally total = tally(suite.scoring, result.tests,
                      std::ranges::any_of(result.tests, is_error) ? GroupGrader() : grader);
  result.score = total.score;
  result.groups = std::move(total.groups);
  result.verdict = is_failure(total.verdict) ? total.verdict : Verdict::accepted;
  const char* const cause =
      suite.task.group_grader ? "rejected by the group grader" : "a test got only partial credit";
  result.message = is_failure(total.verdict) ? cause : describe_improvements(result);

  if (const std::optional<std::size_t> decisive = decisive_test(result.tests, suite.scoring)) {
    const TestResult& test = result.tests[*decisive];
    result.verdict = test.verdict;
    result.is_machine_fault = test.is_machine_fault;
    result.message = fmt::format("{}: {}", suite.tests[*decisive].label.name, test.message);
  }
  if (!total.fault.empty() && result.verdict != Verdict::judge_error) result.message = total.fault;
  if (!total.fault.empty() || result.verdict == Verdict::judge_error) withhold_score(result);
}

void summarize_refusal(Result& result, const Suite& suite, Verdict verdict, std::string message) {
  result.tests.assign(suite.tests.size(), {});
  result.groups = tally(suite.scoring, result.tests).groups;
  result.verdict = verdict;
  result.score = 0;
  result.message = std::move(message);
  if (verdict == Verdict::judge_error) withhold_score(result);
}

}  // namespace judge
