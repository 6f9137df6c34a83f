#include "judge/model/suspect_tests.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/pattern.h"
#include "judge/base/text.h"

namespace judge {
namespace {

using Sign = SuspectTest::Sign;

constexpr std::size_t min_agreeing = 3;
constexpr std::size_t min_agreeing_on_unit_test = 2;

bool was_judged(const TestResult& test) {
  return test.verdict != Verdict::skipped && test.verdict != Verdict::judge_error;
}

// Such as the starter code, handed in as it was.
bool does_nothing(const Result& result, const TestResult& test) {
  return test.excerpts->actual.empty() && test.excerpts->conversation.empty() &&
         std::ranges::count(result.tests, Verdict::accepted, &TestResult::verdict) == 0;
}

bool has_doubtful_answer(const std::vector<const Result*>& results, SuspectTest& suspect) {
  std::size_t passed = 0;
  // By the checker's message, and the output around the first difference.
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> outputs;
  for (const Result* result : results) {
    const TestResult& test = result->tests[suspect.index];
    if (!was_judged(test)) continue;
    ++suspect.ran;
    passed += test.verdict == Verdict::accepted ? 1 : 0;
    if (test.verdict == Verdict::wrong_answer && test.excerpts && !does_nothing(*result, test))
      suspect.agreeing =
          std::max(suspect.agreeing, ++outputs[{test.message, test.excerpts->actual}]);
  }
  return suspect.agreeing >= min_agreeing && 2 * suspect.agreeing > suspect.ran &&
         5 * passed <= suspect.ran;
}

// Without what differs between two runs that fail alike: times, addresses and cached paths.
std::string cause_of(const TestResult& test) {
  if (test.verdict != Verdict::wrong_answer && test.verdict != Verdict::runtime_error)
    return std::string(describe(test.verdict));
  static const std::vector<RewriteRule> rules{
      {R"(\b0x[0-9a-f]{6,} | (?<=\w)@[0-9a-f]{5,}\b | [^\s('"]*/[0-9a-f]{32,})", replaced_by("…")}};
  return rewritten(printable(head_of(test.message, 1, 600)), rules);
}

// A starter's stub that nobody filled in fails as plainly. The runners also give a wrong answer for
// a skip and for an exit.
bool is_failed_assertion(const TestResult& test) {
  if (test.message.starts_with("NotImplementedError") ||
      test.message.starts_with("java.lang.UnsupportedOperationException"))
    return true;
  return test.verdict == Verdict::wrong_answer &&
         !test.message.starts_with("the test was skipped") &&
         !test.message.starts_with("it exited before the test had finished");
}

bool fails_for_all_alike(const std::vector<const Result*>& results, SuspectTest& suspect) {
  if (std::ranges::any_of(results, [&](const Result* result) {
        return result->tests[suspect.index].verdict == Verdict::accepted;
      }))
    return false;
  std::map<std::string, std::size_t> causes;
  for (const Result* result : results) {
    const TestResult& test = result->tests[suspect.index];
    if (!was_judged(test)) continue;
    ++suspect.ran;
    std::string cause = cause_of(test);
    if (++causes[cause] <= suspect.agreeing) continue;
    ++suspect.agreeing;
    suspect.message = std::move(cause);
    suspect.sign = is_failed_assertion(test) ? Sign::same_assertion : Sign::same_fault;
  }
  return suspect.agreeing >= min_agreeing_on_unit_test && 2 * suspect.agreeing > suspect.ran;
}

std::string_view first_error_in(std::string_view complaint) {
  const std::vector<std::string_view> lines = lines_of(complaint);
  const auto error = std::ranges::find_if(lines, [](std::string_view line) {
    return lower_case(line).find("error:") != std::string::npos ||
           line.find("undefined reference") != std::string::npos;
  });
  return trimmed(error != lines.end() ? *error : complaint.substr(0, complaint.find('\n')));
}

bool compiles_for_nobody(const std::vector<const Result*>& results, SuspectTest& suspect) {
  std::map<std::string_view, std::size_t> errors;
  for (const Result* result : results) {
    if (result->verdict == Verdict::judge_error) continue;
    if (result->verdict != Verdict::compile_error) return false;
    ++suspect.ran;
    const std::string_view error = first_error_in(result->message);
    if (++errors[error] <= suspect.agreeing) continue;
    ++suspect.agreeing;
    suspect.message = error;
  }
  return suspect.ran >= min_agreeing_on_unit_test;
}

std::string sentence_on(const SuspectTest& suspect) {
  if (suspect.sign == Sign::same_output) {
    return fmt::format(
        "the answer of {} may be wrong: {} of the {} programs that ran it fail with the same "
        "output",
        suspect.test, suspect.agreeing, suspect.ran);
  }
  const std::string message =
      suspect.message.empty() ? "the same message" : '"' + head_of(suspect.message, 1, 300) + '"';
  if (suspect.sign == Sign::nothing_compiles) {
    return fmt::format(
        "the unit tests may be at fault: none of the {} programs compiles with them, and {} {} {}",
        suspect.ran, suspect.agreeing, suspect.agreeing == 1 ? "gets" : "get", message);
  }
  return fmt::format("{} may be at fault: nobody passes it, and {} of the {} that ran it get {}",
                     suspect.test, suspect.agreeing, suspect.ran, message);
}

}  // namespace

std::vector<SuspectTest> find_suspect_tests(const std::vector<const Result*>& results) {
  if (results.empty()) return {};
  const Result& first = *results.front();
  // A server's results may be from before and after a change to the tests.
  if (std::ranges::any_of(results, [&](const Result* other) {
        return !std::ranges::equal(*other->labels, *first.labels, {}, &TestLabel::name,
                                   &TestLabel::name);
      }))
    return {};
  const bool has_unit_tests = first.outline && first.outline->has_unit_tests;
  if (SuspectTest all{.problem = first.problem, .test = "", .sign = Sign::nothing_compiles};
      has_unit_tests && compiles_for_nobody(results, all))
    return {all};
  std::vector<SuspectTest> suspects;
  for (std::size_t i = 0; i < first.labels->size(); ++i) {
    SuspectTest suspect{.problem = first.problem, .test = first.labels->at(i).name, .index = i};
    if (has_unit_tests ? fails_for_all_alike(results, suspect)
                       : has_doubtful_answer(results, suspect))
      suspects.push_back(std::move(suspect));
  }
  // Only the first few are described, and these hold back marks.
  std::stable_partition(suspects.begin(), suspects.end(),
                        [](const SuspectTest& one) { return one.sign == Sign::same_fault; });
  return suspects;
}

// Whoever did not compile where others did has lost the points anyway.
bool puts_in_doubt(const SuspectTest& suspect, const Result& result) {
  if (!result.score || *result.score >= result.max_score) return false;
  return suspect.sign == Sign::nothing_compiles ||
         (suspect.sign == Sign::same_fault && is_failure(result.tests[suspect.index].verdict));
}

void hide_messages(std::vector<SuspectTest>& suspects) {
  for (SuspectTest& suspect : suspects) {
    if (suspect.sign != Sign::nothing_compiles) suspect.message.clear();
  }
}

std::vector<std::string> describe(const std::vector<SuspectTest>& suspects) {
  constexpr std::size_t max_named = 3;
  std::vector<std::string> lines;
  std::map<std::string, std::size_t> counts;
  for (const SuspectTest& suspect : suspects) {
    if (++counts[suspect.problem] <= max_named)
      lines.push_back(fmt::format("{}: {}", suspect.problem, sentence_on(suspect)));
  }
  for (const auto& [problem, count] : counts) {
    if (count > max_named)
      lines.push_back(fmt::format("{}: so may {} more", problem, count - max_named));
  }
  return lines;
}

}  // namespace judge
