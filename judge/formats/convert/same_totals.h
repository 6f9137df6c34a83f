#pragma once

#include <optional>
#include <string>

#include "judge/formats/writing/target.h"

namespace judge {

// A submission's score; none after a judge error.
using Total = std::optional<double>;

// A problem that was written in another format, as one system judges it.
struct Copy {
  const Suite& original;
  Suite suite;
  std::vector<std::size_t> origins;  // For each of its tests, which of the original's it is.
  JudgingSystem system{};
  Credit credit = Credit::none;  // As the original's checker gives it.
  double full_points = 0;        // If not 0, the copy's checker turns points into a share of this.

  // Of results that are made up, so with a stand-in for any group grader.
  Total original_total(const std::vector<TestResult>& tests) const;
  Total total(const std::vector<TestResult>& tests) const;

  // Whether the copy's total says the same as the original's, which came from those results.
  bool agrees(Total there, Total here, const std::vector<TestResult>& tests) const;

  // Whether they agree on many seeded outcomes of the tests.
  bool has_same_totals() const;
};

}  // namespace judge
