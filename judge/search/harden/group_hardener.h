#pragma once

#include <set>

#include "judge/search/harden/hardening.h"
#include "judge/search/harden/selection.h"
#include "judge/search/input_maker.h"

namespace judge {

// What the work on one group hands on to the next.
struct Lineup {
  std::vector<Suspect> solutions;      // The accepted ones, but for the reference.
  std::set<std::string> known_inputs;  // Hashes of the tests and the proposals.
  std::vector<std::pair<InputStats, Merits>> small_proposals;
};

// Adds to `hardening` the proposals for the scope of the maker's oracle, or a counterexample. The
// options' seconds set how much is tried, and the deadline is a backstop.
void harden_group(Engine& engine, const Problem& problem, const InputMaker& maker,
                  const HardenOptions& options, const Deadline& deadline, Lineup& lineup,
                  Hardening& hardening);

}  // namespace judge
