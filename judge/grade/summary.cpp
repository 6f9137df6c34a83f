#include "judge/grade/summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/model/scoring.h"

namespace judge {
namespace {

void withhold_score(Result& result) {
  result.verdict = Verdict::judge_error;
  result.score.reset();
  for (GroupResult& group : result.groups) group.score = 0;
}

}  // namespace

void summarize(Result& result, const Suite& suite) {
  Tally total = tally(suite.scoring, result.tests);
  result.score = total.score;
  result.groups = std::move(total.groups);
  result.verdict = Verdict::accepted;

  const auto& tests = result.tests;
  auto decisive = std::find_if(tests.begin(), tests.end(), [](const TestResult& test) {
    return test.verdict == Verdict::judge_error;
  });
  if (decisive == tests.end()) {
    decisive = std::find_if(tests.begin(), tests.end(),
                            [](const TestResult& test) { return is_failure(test.verdict); });
  }
  if (decisive != tests.end()) {
    result.verdict = decisive->verdict;
    result.message =
        fmt::format("{}: {}", suite.tests[decisive - tests.begin()].label.name, decisive->message);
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
