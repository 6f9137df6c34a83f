#pragma once

#include "judge/search/mutate/mutations.h"
#include "judge/search/new_tests.h"
#include "judge/search/search.h"

namespace judge {

enum class MutantStatus {
  not_reached,  // The time ran out before it was judged, or searched.
  not_compiled,
  same_program,         // As the original, or as another mutant.
  killed,               // A test rejects it.
  stalled,              // Far slower than the original; no time was left to see it pass the limit.
  possibly_equivalent,  // It passes the tests, and the search found nothing.
  missed,               // It passes the tests, but fails on a legal input.
};

// "not_reached", …
std::string_view name_of(MutantStatus status);

struct Mutant {
  std::string kind;
  ChangedLine line;
  MutantStatus status = MutantStatus::not_reached;
  std::optional<Counterexample> counterexample{};  // For a missed one. Several may share an input.
};

struct Campaign {
  std::vector<Mutant> mutants;  // In the source's order.
  std::size_t trials = 0;       // Inputs on which each possibly equivalent mutant passed.
  bool search_was_cut_short = false;
  bool is_unchecked = false;  // As in Oracle.

  std::size_t count(MutantStatus status) const;

  // Whether any mutant tells something about the tests.
  bool has_judged_any() const;

  // Whether some were judged, and more time would have added nothing.
  bool is_complete() const;
};

// Makes the mutants of an accepted solution, runs them on the suite's tests, and searches for
// inputs that expose the survivors.
Campaign run_campaign(const Search& search, const Suite& suite, const Source& solution,
                      std::uint64_t seed, const Deadline& deadline);

// One for each input that exposes a mutant.
std::vector<NewTest> tests_asked_for(const Campaign& campaign, const std::string& solution);

}  // namespace judge
