#include "judge/model/result.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include "judge/base/text.h"

namespace judge {

bool has_full_marks(const Result& result) {
  return result.verdict == Verdict::accepted &&
         (result.is_subset || result.lower_is_better || std::isinf(result.max_score) ||
          result.score >= result.max_score);
}

std::string describe_improvements(const Result& result) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < result.tests.size(); ++i) {
    if (result.tests[i].improvement > 0) names.push_back(result.labels->at(i).name);
  }
  if (names.empty()) return "";
  return fmt::format("beats the best known answer on {}: {}", count_of(names.size(), "test"),
                     head_of(join(names, ", "), 1, 200));
}

bool is_worst_of_all(const Result& result) {
  return result.lower_is_better && result.verdict != Verdict::accepted && result.score == 0;
}

double slowest_ms(const Result& result) {
  double slowest = 0;
  for (const TestResult& test : result.tests) slowest = std::max(slowest, test.cpu_ms);
  return slowest;
}

void hide_tests(Result& result) {
  result.hides_tests = true;
  bool summary_is_hidden = false;
  for (std::size_t i = 0; i < result.tests.size(); ++i) {
    const TestLabel& label = (*result.labels)[i];
    if (label.is_sample) continue;
    TestResult& test = result.tests[i];
    summary_is_hidden |= result.message.starts_with(label.name + ": ");
    test.message.clear();
    test.excerpts.reset();
    test.diagnosis.reset();
    test.worst_error = 0;
  }
  if (summary_is_hidden)
    result.message = fmt::format("{} on a hidden test", describe(result.verdict));
}

double as_shown(double score) { return std::round(score * 1e4) / 1e4; }

std::string format_score(double score) {
  if (std::isinf(score)) return "∞";
  return fmt::format("{}", as_shown(score));
}

}  // namespace judge
