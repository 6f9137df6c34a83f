#pragma once

#include "judge/search/search.h"

namespace judge {

struct MutantFailures {
  std::vector<std::vector<std::size_t>> inputs{};  // For each mutant, the places of those it fails.
  bool ran_out_of_time = false;
};

// Runs mutants of the reference on legal inputs, for about that effort. If it does not reach, the
// last inputs are left out. So are the mutants that most inputs stop, since they tell none apart.
MutantFailures try_mutants(const Search& search, std::span<const Candidate> inputs,
                           std::uint64_t seed, double effort_s, const Deadline& deadline);

}  // namespace judge
