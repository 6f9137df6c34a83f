#pragma once

#include <string>
#include <vector>

#include "judge/model/group.h"
#include "judge/model/result.h"

// The scoring rules. The functions are pure, and go by the tests' order alone, so the number of
// workers cannot affect them.
namespace judge {

struct Tally {
  double score = 0;
  std::vector<GroupResult> groups;  // Those of `shown_groups`.
  std::string fault{};  // If not empty, the checker's scores break the rules: a judge error.
};

double combine(Aggregate aggregate, const std::vector<double>& scores);

Tally tally(const Group& root, const std::vector<TestResult>& tests);

// Which tests can still matter, given the results so far (`skipped` stands for "not run yet").
// More results only ever turn a true into a false.
std::vector<bool> tests_that_matter(const Group& root, const std::vector<TestResult>& tests);

}  // namespace judge
