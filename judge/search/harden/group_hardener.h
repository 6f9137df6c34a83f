#pragma once

#include <set>

#include "judge/search/harden/hardening.h"
#include "judge/search/harden/selection.h"
#include "judge/search/search.h"

namespace judge {

// What the work on one group hands on to the next.
struct Lineup {
  std::set<std::string> known_inputs;  // Hashes of the tests and the proposals.
  std::vector<std::pair<InputStats, Merits>> small_proposals;
};

// Adds to `hardening` the proposals for the search's scope, or a counterexample to one of its
// suspects. The options' seconds set how much is tried, and the deadline is a backstop.
void harden_group(const Search& search, const Problem& problem, const HardenOptions& options,
                  const Deadline& deadline, Lineup& lineup, Hardening& hardening);

}  // namespace judge
