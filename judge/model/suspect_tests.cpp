#include "judge/model/suspect_tests.h"

#include <fmt/format.h>

#include <algorithm>

namespace judge {
namespace {

constexpr std::size_t min_agreeing = 3;

// Such as the starter code, handed in as it was.
bool does_nothing(const Result& result, const TestResult& test) {
  return test.excerpts->actual.empty() && test.excerpts->conversation.empty() &&
         std::ranges::count(result.tests, Verdict::accepted, &TestResult::verdict) == 0;
}

}  // namespace

std::vector<SuspectTest> find_suspect_tests(const std::vector<const Result*>& results) {
  std::vector<SuspectTest> suspects;
  if (results.size() < min_agreeing) return suspects;
  const std::vector<TestLabel>& labels = *results.front()->labels;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    SuspectTest suspect{results.front()->problem, labels[i].name};
    std::size_t passed = 0;
    // By the checker's message, and the output around the first difference.
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> outputs;
    for (const Result* result : results) {
      const TestResult& test = result->tests[i];
      if (test.verdict == Verdict::skipped || test.verdict == Verdict::judge_error) continue;
      ++suspect.ran;
      passed += test.verdict == Verdict::accepted ? 1 : 0;
      if (test.verdict == Verdict::wrong_answer && test.excerpts && !does_nothing(*result, test))
        suspect.agreeing =
            std::max(suspect.agreeing, ++outputs[{test.message, test.excerpts->actual}]);
    }
    if (suspect.agreeing >= min_agreeing && 2 * suspect.agreeing > suspect.ran &&
        5 * passed <= suspect.ran)
      suspects.push_back(std::move(suspect));
  }
  return suspects;
}

std::vector<std::string> describe(const std::vector<SuspectTest>& suspects) {
  constexpr std::size_t max_named = 3;
  std::vector<std::string> lines;
  std::map<std::string, std::size_t> counts;
  for (const SuspectTest& suspect : suspects) {
    if (++counts[suspect.problem] > max_named) continue;
    lines.push_back(
        fmt::format("{}: the answer of {} may be wrong: {} of the {} programs that ran it fail "
                    "with the same output",
                    suspect.problem, suspect.test, suspect.agreeing, suspect.ran));
  }
  for (const auto& [problem, count] : counts) {
    if (count > max_named)
      lines.push_back(fmt::format("{}: so may {} more", problem, count - max_named));
  }
  return lines;
}

}  // namespace judge
