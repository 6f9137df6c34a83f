#pragma once

#include "judge/model/problem.h"
#include "judge/scoring/grading.h"
#include "judge/serve/records.h"

namespace judge {

// A problem as it was when it was read, ready to be shown and judged. Any thread may use it.
class ServedProblem {
 public:
  struct Text {
    std::string language;
    std::string html{};  // Of an `article`. Empty if there is only a PDF.
    std::shared_ptr<const std::string> pdf{};
  };

  // Tests that cannot be made, or that differ from their lock, are an error. A statement that
  // cannot be read is only one of the `faults`, since the round can go on without it.
  ServedProblem(Problem read, Engine& engine);

  // A failure of the machine or of the problem's tools is a judge error in the result.
  JudgedEntry judge(const RoundEntry& entry, const SentFiles& files) const;

  // Explains the result's failures on samples.
  void diagnose_samples(const RoundEntry& entry, const SentFiles& files, Result& result) const;

  // An interactor's input is the jury's own, and so is a stub's where no sample shows it.
  bool allows(Purpose purpose) const;

  // Unit tests import a file by its name.
  bool needs_file_name() const {
    return suite.task.unit_tests() != nullptr && problem.hand_in.solution_stem.empty();
  }

  // For pasted code, without an extension. Empty if we cannot tell what the tests import.
  std::string usual_file_name() const;

  const Suite& suite_for(Purpose purpose) const {
    return purpose == Purpose::score ? suite : samples_;
  }

  // Even on a sample, an interactor's input and answer are the jury's own.
  bool hides_sample_data() const { return suite.task.interactor() != nullptr; }

  // Null for an input of the person's own.
  std::shared_ptr<const ProblemOutline> outline_for(Purpose purpose) const;

  const Problem problem;
  const Suite suite;
  const std::string tests_key;  // Changes with whatever of the problem can change a verdict.
  std::string title;
  std::vector<Text> statements;  // The main one first.
  // By the sample's name, the start of each file that the kit has of it, the input first.
  std::map<std::string, std::map<std::string, std::string, std::greater<>>> samples;
  std::shared_ptr<const std::string> kit;  // A zip, unless it would be empty.
  std::vector<const Language*> languages;  // Those that it takes, and that are installed.
  std::vector<std::string> faults;

 private:
  void read_statements();
  Submission submission_from(const RoundEntry& entry, const SentFiles& files,
                             std::vector<std::string>& unused) const;
  JudgedEntry judge_or_throw(const RoundEntry& entry, const SentFiles& files) const;

  Engine& engine_;
  Suite samples_;
  GradingRun grading_;
  GradingRun sampling_;
};

}  // namespace judge
