#pragma once

#include "judge/search/new_tests.h"
#include "judge/search/search.h"

namespace judge {

struct StressOutcome {
  std::optional<Counterexample> counterexample;
  std::size_t trials = 0;             // Up to the first failure.
  double seconds = 0;                 // Likewise.
  std::size_t tests_not_reached = 0;  // Of the problem's own, if nothing was found.
  std::size_t repeats = 0;            // Inputs that had come before.
  std::size_t too_hard = 0;           // As in Trial.
};

// Searches for an input on which the program fails, and makes it as small as it can in the
// seconds. Those already spent on compiling count, up to half.
StressOutcome stress(const Search& search, const Suspect& suspect, std::uint64_t seed,
                     double seconds, double compiling_s);

// As one in time_limit_exceeded/ or brute_force/ is.
bool is_meant_to_be_slow(const fs::path& file, const Problem& problem);

// What to save of a program's failure. None, with a warning, if the problem's reference fails too.
std::vector<NewTest> tests_asked_for(const Counterexample& found, const Program& program,
                                     const Problem& problem, const Search& search);

// Adds a diagnosis to the counterexample, if there is one.
void diagnose_counterexample(Engine& engine, const Suite& suite, const Oracle& oracle,
                             const Source& source, StressOutcome& outcome);

}  // namespace judge
