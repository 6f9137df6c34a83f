#pragma once

#include "judge/search/inputs/blueprint.h"
#include "judge/search/oracle.h"

namespace judge {

// An input to try, which may yet prove illegal.
struct Candidate {
  std::string text{};              // Empty if none could be made, and for a test.
  std::string origin{};            // Such as "an edit of sample/1".
  const TestCase* test = nullptr;  // If it is one of the problem's own.
  std::optional<Blueprint> blueprint{};
  std::int64_t size = 0;                      // At which the blueprint gave it.
  std::shared_ptr<const InputDraft> draft{};  // Of a small one that the validator composed.
  std::optional<InputStats> stats{};          // If it is known to be legal.
  bool is_probed = true;                      // Else only ordinary builds run on it.
  bool is_presumed_legal = false;             // The validator sees it only if something fails.
  bool is_generated = false;                  // By one of the problem's recipes.
  bool is_contestant = false;                 // Its cost can be compared with other contestants'.
  double effort_s = 0;                        // Of making it.

  // Whether its being legal says anything of its blueprint. A tiny one may be legal by chance.
  bool is_representative() const { return size >= 30 || is_contestant; }

  std::int64_t bytes() const { return test != nullptr ? test->input.size : std::ssize(text); }
};

// What came of a candidate.
struct Trial {
  Candidate candidate;
  bool is_legal = false;
  bool is_too_hard = false;  // For a program that is allowed to be slow, so it shows nothing.
  std::string answer{};      // Its start.
  // Of the reference, and of each suspect that guides the search. Any may be null.
  std::vector<std::shared_ptr<const Coverage>> coverage{};
  std::vector<std::optional<TestResult>> failures{};  // For each suspect, by ordinary runs.
  // Roughly the time that it took, but reckoned from counts, so that it is the same every time.
  double effort_s = 0;
};

// Null for a suspect that need not be run. If they do not `guide`, the trial's coverage and effort
// are the reference's alone.
Trial run_trial(Candidate candidate, const Oracle& oracle,
                const std::vector<const Suspect*>& suspects, bool guide, Worker& worker);

// Of one run of a program on so many bytes.
double effort_of_run(const Program& program, std::int64_t bytes);

}  // namespace judge
