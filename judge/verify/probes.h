#pragma once

#include "judge/model/suite.h"
#include "judge/verify/check.h"
#include "judge/verify/corruptions.h"

namespace judge {

// Trying a problem's tool on what it should reject. One test may survive a kind of damage by
// chance, so only a kind that is never rejected, or is surely bad, is a finding.

// One kind of damage, on each test that it applies to.
struct Probe {
  std::vector<std::pair<std::size_t, Corruption>> cases;
  bool was_rejected = false;
  std::string accepted_on{};  // The first such test.
  std::string breakdown{};

  void note(const TestCase& test, bool is_accepted) {
    was_rejected |= !is_accepted;
    if (is_accepted && accepted_on.empty()) accepted_on = test.label.name;
  }
};

// For a CheckerResult or a TestResult.
bool is_fully_accepted(const auto& said) {
  return said.verdict == Verdict::accepted && said.credit == 1 && said.points != 0.0;
}

// A few small ones, whose `part` is under 1 MiB.
std::vector<std::size_t> tests_to_corrupt(const Suite& suite, DataFile TestCase::*part);

// The words are such as "checker", "corrupted output" and "an output".
Check conclude_probes(const std::string& tool, const std::string& kinds, const std::string& thing,
                      const std::vector<Probe>& probes, const Policy& policy);

}  // namespace judge
