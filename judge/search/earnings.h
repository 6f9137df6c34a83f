#pragma once

#include "judge/model/group.h"
#include "judge/model/result.h"

namespace judge {

// Compares what the checker gave two accepted outputs for the same input.
class Earnings {
 public:
  explicit Earnings(const Group& scoring);

  // Whether it is accepted, but another output might earn more.
  bool may_fall_short(const TestResult& result) const;

  // Whether both are accepted, and the first surely earns less.
  bool earns_less(const TestResult& result, const TestResult& other) const;

 private:
  bool counts_ = false;  // A pass-fail problem ignores the checker's scores.
  bool lower_is_better_;
  double min_test_points_;
  double max_test_points_ = 0;
};

// "0.5 of the credit", "a score of 7".
std::string describe_earnings(const TestResult& result);

}  // namespace judge
