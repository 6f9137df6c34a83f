#include "judge/search/earnings.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace judge {

Earnings::Earnings(const Group& scoring)
    : lower_is_better_(scoring.lower_is_better),
      min_test_points_(std::numeric_limits<double>::infinity()) {
  for (const Group* group : shown_groups(scoring)) {
    if (group->aggregate == Aggregate::whole) continue;
    counts_ = true;
    if (group->test_points <= 0) continue;
    min_test_points_ = std::min(min_test_points_, group->test_points);
    max_test_points_ = std::max(max_test_points_, group->test_points);
  }
  min_test_points_ = std::min(min_test_points_, max_test_points_);
}

bool Earnings::may_fall_short(const TestResult& result) const {
  return counts_ && result.verdict == Verdict::accepted && (result.points || result.credit < 1);
}

bool Earnings::earns_less(const TestResult& result, const TestResult& other) const {
  constexpr double nearly = 1 - 1e-6;
  if (!may_fall_short(result) || other.verdict != Verdict::accepted) return false;
  if (lower_is_better_)
    return result.points && other.points && *other.points < nearly * *result.points;
  if (!result.points && !other.points) return result.credit < nearly * other.credit;
  // A new input is in no group, so what its credit is worth is known only within bounds.
  return result.points.value_or(max_test_points_ * result.credit) <
         nearly * other.points.value_or(min_test_points_ * other.credit);
}

std::string describe_earnings(const TestResult& result) {
  if (result.points) return fmt::format("a score of {:g}", *result.points);
  return result.credit < 1 ? fmt::format("{:g} of the credit", result.credit) : "full credit";
}

}  // namespace judge
