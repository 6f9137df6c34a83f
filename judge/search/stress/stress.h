#pragma once

#include "judge/search/input_maker.h"
#include "judge/search/lanes.h"

namespace judge {

struct StressOutcome {
  std::optional<Counterexample> counterexample;
  std::size_t trials = 0;             // Up to the first failure.
  double seconds = 0;                 // Likewise.
  std::size_t tests_not_reached = 0;  // Of the problem's own, if nothing was found.
  std::size_t repeats = 0;            // Inputs that had come before.
  std::size_t too_hard = 0;           // As in Trial.
};

// Searches for an input on which the program fails, and makes it as small as it can by the
// deadline.
StressOutcome stress(Engine& engine, const InputMaker& maker, const Suspect& suspect,
                     std::uint64_t seed, const Deadline& deadline);

// Makes a counterexample as small as it can by the deadline.
Counterexample shrunk(Counterexample counterexample, Engine& engine, const InputMaker& maker,
                      const Suspect& suspect, const Deadline& deadline);

}  // namespace judge
