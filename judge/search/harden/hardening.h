#pragma once

#include "judge/search/lanes.h"
#include "judge/search/new_tests.h"

namespace judge {

struct HardenOptions {
  double seconds = 60;
  std::uint64_t seed = 1;
  std::size_t max_tests = 40;
};

// A test that the problem lacks. It is legal, and every accepted solution passes it.
struct ProposedTest : NewTest {
  std::string group;
  std::int64_t bytes = 0;
};

struct Hardening {
  std::vector<ProposedTest> proposals{};
  // An accepted solution that fails on a legal input. Nothing is proposed then.
  std::string dissenter{};
  std::optional<Counterexample> counterexample{};
  std::vector<std::string> notes{};  // On what could not be done.
  std::size_t trials = 0;
  bool is_complete = true;    // The time did not run out.
  bool is_unchecked = false;  // As in Oracle.
};

// Needs a reference, and a validator or tests to learn from; without those it is a UsageError.
Hardening harden(Engine& engine, const Problem& problem, const Prepared& prepared,
                 const HardenOptions& options);

}  // namespace judge
