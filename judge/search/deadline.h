#pragma once

#include <algorithm>
#include <chrono>

namespace judge {

// A stopwatch with a number of seconds to spend.
class Deadline {
 public:
  explicit Deadline(double seconds) : seconds_(seconds) {}

  double spent_s() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
  double left_s() const { return std::max(0.0, seconds_ - spent_s()); }
  bool has_passed() const { return left_s() == 0; }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  double seconds_;
};

}  // namespace judge
