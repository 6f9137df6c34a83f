#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/data_file.h"
#include "judge/model/group.h"
#include "judge/model/limits.h"
#include "judge/model/verdict.h"

// Strings here are raw: they may hold any bytes that a user or a program wrote.
namespace judge {

// How reports name a test. Paths are relative to the root of the project or package.
struct TestLabel {
  std::string name;
  std::string input{};
  std::string answer{};
  bool is_sample = false;
};

// The first difference, in the excerpt of the answer or of the output.
struct DifferenceMark {
  std::size_t line = 0;    // In the whole file, from 1. 0 if no difference is known.
  std::size_t offset = 0;  // In the excerpt, in bytes.
};

// The most that a report holds of one sample, output, source file or compiler's message.
inline constexpr std::size_t max_shown_bytes = 64 * kibibyte;

// What a report may say of a problem beyond its results.
struct ProblemOutline {
  struct Sample {
    std::string input;
    std::string answer;
    std::string arguments{};
  };

  // What the reference took to make the answers.
  struct Reference {
    std::string slowest_test;
    double cpu_ms = 0;
    std::int64_t memory_kib = 0;
  };

  Limits limits;  // Without any language's allowances.
  Group scoring;
  bool has_unit_tests = false;
  std::map<std::size_t, Sample> samples{};  // By the test's index.
  std::optional<Reference> reference{};
};

// Short excerpts that explain a failed test.
struct FailureExcerpts {
  std::string input;
  std::string expected;
  std::string actual;
  std::string error_output;
  DifferenceMark expected_mark{};
  DifferenceMark actual_mark{};
  // Its last lines. The solution's start with "> ", and the interactor's with "< ".
  std::string conversation{};
  std::string ending{};        // Who was waiting for whom then, or who ended first.
  std::string whole_output{};  // On a sample, if `actual` is only a part of it.
  std::string arguments{};     // The test's, as for a shell.
};

// Something said about one line of the user's own source.
struct SourceNote {
  std::string message;
  std::string file{};  // Empty, with line 0, if the place is not known.
  int line = 0;
  std::string code{};  // The text of that line.
};

// Why a test failed, as a rerun in a debug build shows it.
struct Diagnosis {
  std::string kind;  // Such as "heap-buffer-overflow".
  SourceNote fault;
  std::vector<SourceNote> warnings{};  // The compiler's, where they may point at the cause.
};

struct TestResult {
  Verdict verdict = Verdict::skipped;
  bool is_close = false;   // The time was near the limit, and was measured again.
  bool is_reused = false;  // The run is an earlier command's.
  double cpu_ms = 0;
  double wall_ms = 0;
  std::int64_t memory_kib = 0;
  double credit = 1;               // The checker's partial credit for an accepted output, 0 to 1.
  std::optional<double> points{};  // The checker's own score, which replaces the group's.
  double worst_error = 0;          // With a float tolerance.
  double improvement = 0;          // By how much the output beats the best known answer.
  std::shared_ptr<const DataFile> better_output{};  // That output, if it was asked for.
  std::string message{};
  std::shared_ptr<const FailureExcerpts>
      excerpts{};                 // Kept for a submission's first failures only.
  bool is_machine_fault = false;  // As in Result.
  std::shared_ptr<const Diagnosis> diagnosis{};
  std::shared_ptr<const DataFile> whole_message{};  // The checker's, if it was asked for.
};

struct GroupResult {
  std::string name;
  Verdict verdict = Verdict::skipped;
  double score = 0;
  double points = 0;
};

// One submission, graded on one problem.
struct Result {
  std::string problem;
  std::string submission;
  std::string language;
  std::string entry_point;  // The main file or class, if there was a choice.
  std::string sandbox;      // The name of its level, such as "full".
  std::string host;         // Where it ran, in a batch.
  Limits limits;            // With the language's allowances.
  Verdict verdict = Verdict::judge_error;
  std::optional<double> score;  // None after a judge error, which must never read as a zero.
  double max_score = 0;         // Infinite if unbounded.
  bool lower_is_better = false;
  bool is_subset = false;         // Only some of the tests were chosen, so the score is not final.
  bool is_machine_fault = false;  // A judge error that another machine might not have had.
  bool hides_tests = false;       // It has been through `hide_tests`.
  std::string message;
  std::string whole_message;  // The compiler's, if `message` is only a part of it.
  std::string command;        // A shell line that grades it again; `--tests NAME` may be appended.
  std::vector<GroupResult> groups;
  std::shared_ptr<const std::vector<TestLabel>> labels;  // Shared by a problem's results.
  std::vector<TestResult> tests;                         // One for each label.

  // These are not stored, and may be missing.
  std::shared_ptr<const ProblemOutline> outline;
  std::vector<std::pair<std::string, std::string>> code;  // Its author's files: name and text.
};

// Accepted, with all the points that there are.
bool has_full_marks(const Result& result);

// Such as "beats the best known answer on 1 test: manual/a"; empty if it does not.
std::string describe_improvements(const Result& result);

// Where the least score is the best, a failure's 0 must not look like the best.
bool is_worst_of_all(const Result& result);

// The longest CPU time of any test.
double slowest_ms(const Result& result);

// Removes all that could show the content of a test other than a sample.
void hide_tests(Result& result);

// Scores that are shown alike must tie, whatever the order in which their parts were added.
double as_shown(double score);

// "70", "33.33".
std::string format_score(double score);

}  // namespace judge
