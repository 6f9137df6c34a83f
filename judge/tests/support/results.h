#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "judge/model/result.h"
#include "judge/scoring/submissions.h"
#include "judge/tests/support/support.h"

// Results for the reports' tests. Their problem has four tests, of which the last is large.
namespace judge {

// Something that each format would like to obey, and what a reader must see instead.
inline const std::string hostile =
    "=1,\"a\"|`</script><img src=x onerror=alert(1)>]]>&amp;@all\x1b[2J\xff\xc2\x9b";
inline const std::string hostile_as_shown =
    R"(=1,"a"|`</script><img src=x onerror=alert(1)>]]>&amp;@all\x1b[2J\xff\xc2\x9b)";

inline Result accepted_result(const std::string& submission) {
  Result result;
  result.problem = "sum";
  result.submission = submission;
  result.language = "cpp";
  result.sandbox = "full";
  result.verdict = Verdict::accepted;
  result.score = result.max_score = 120;
  result.command = "judge score sum subs";
  result.groups = {{"small", Verdict::accepted, 70, 70}, {"full", Verdict::accepted, 50, 50}};
  result.labels = std::make_shared<std::vector<TestLabel>>(
      std::vector<TestLabel>{{"sample/1", "1.in", "1.ans", true},
                             {"manual/zero"},
                             {"generated/small-1"},
                             {"generated/large 1"}});
  result.tests.assign(4, {.verdict = Verdict::accepted, .cpu_ms = 12, .memory_kib = 2048});
  return result;
}

// Gets 70, after a wrong answer on the large test.
inline Result wrong_result(const std::string& submission, const std::string& output = "41\n") {
  Result result = accepted_result(submission);
  result.verdict = result.tests[3].verdict = Verdict::wrong_answer;
  result.score = 70;
  result.groups[1] = {"full", Verdict::wrong_answer, 0, 50};
  result.tests[3].message = "expected 42";
  result.message = "generated/large 1: expected 42";
  result.tests[3].excerpts =
      std::make_shared<FailureExcerpts>(FailureExcerpts{"2\n40 2\n", "42\n", output, "hi"});
  return result;
}

// A compile error, or a judge error before any test.
inline Result unrun_result(const std::string& submission, Verdict verdict,
                           const std::string& message) {
  Result result = accepted_result(submission);
  result.verdict = verdict;
  result.score = verdict == Verdict::judge_error ? std::nullopt : std::optional(0.0);
  result.message = message;
  result.groups.clear();
  result.tests.assign(4, {});
  return result;
}

inline Result hostile_result() {
  Result result = wrong_result(hostile, hostile);
  result.problem = result.language = result.sandbox = result.host = result.command = hostile;
  result.message = result.groups[1].name = result.tests[3].message = hostile;
  result.labels = std::make_shared<std::vector<TestLabel>>(4, TestLabel{hostile});
  return result;
}

inline std::vector<Result> mixed_results() {
  return {unrun_result("subs/dan.cpp", Verdict::judge_error, "the disk is full"),
          wrong_result("subs/cy.cpp"), accepted_result("subs/ann.cpp"),
          unrun_result("subs/eve.cpp", Verdict::compile_error, "eve.cpp:1: no main"),
          accepted_result("subs/bo.cpp")};
}

template <typename Writer>
std::string report_of(const Writer& write, const std::vector<Result>& results,
                      const std::vector<IgnoredFile>& ignored = {}) {
  std::ostringstream out;
  if constexpr (requires { write(out, results, ignored); }) {
    write(out, results, ignored);
  } else {
    write(out, results);
  }
  return out.str();
}

}  // namespace judge
