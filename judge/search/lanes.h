#pragma once

#include "judge/search/deadline.h"
#include "judge/search/input_series.h"

namespace judge {

// A legal input on which a program fails.
struct Counterexample {
  std::string input;
  TestResult result;
  std::string origin;
  std::size_t first_size = 0;   // In bytes, before shrinking.
  bool is_minimal = false;      // Shrinking ended because no step was left, not for lack of time.
  bool is_unvalidated = false;  // It was made or shrunk by rules that were only guessed.
  std::optional<Blueprint> blueprint{};  // As in Candidate,
  std::int64_t size = 0;                 // like this.
};

Counterexample counterexample_of(const Candidate& tried, const TestResult& failure);

struct LaneOptions {
  // They share the time evenly, after the first one's head start.
  std::vector<InputSeries*> series;
  // Ends a series, at the same input every time, unless the deadline comes first.
  double max_effort_s = std::numeric_limits<double>::infinity();
  // Each program is searched until it fails, and none of them guides the search. Otherwise all do,
  // and the first failure ends it.
  bool is_for_each = false;
  // Sees each series' trials in order, one at a time.
  std::function<void(const InputSeries&, const Trial&)> observer{};
  double head_start_s = 0;
};

struct SearchOutcome {
  std::vector<std::optional<Counterexample>> counterexamples;  // One for each program.
  std::size_t trials = 0;                                      // Different legal inputs.
  bool ran_out_of_time = false;
  std::size_t tests_tried = 0;  // Of the problem's own.
  std::size_t repeats = 0;      // Inputs that had come before.
  std::size_t too_hard = 0;     // As in Trial.
};

// Tries the series' inputs side by side, each series in a lane of its own.
// A program's counterexample is the one that the least effort in its series led to, so it is the
// same however many workers there are, unless slow tests of the problem would hold it up.
SearchOutcome run_lanes(Engine& engine, const Oracle& oracle, const std::vector<Suspect>& suspects,
                        const LaneOptions& options, const Deadline& deadline);

}  // namespace judge
