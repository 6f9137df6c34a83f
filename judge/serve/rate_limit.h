#pragma once

#include <algorithm>
#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace judge {

// Slows down, and never refuses: a class behind one address must not be locked out by one of them.
// Any thread may call it.
class RateLimit {
 public:
  using Clock = std::chrono::steady_clock;

  // After `burst` at once, each sender gets one for each `interval`.
  RateLimit(std::chrono::milliseconds interval, int burst) : interval_(interval), burst_(burst) {}

  // Counts one more, and says how long its answer should wait.
  std::chrono::milliseconds delay_for(const std::string& sender, Clock::time_point time) {
    constexpr std::size_t max_senders = 100'000;
    constexpr std::chrono::seconds max_delay{5};
    const std::lock_guard lock(mutex_);
    if (turns_.size() == max_senders) turns_.clear();
    const Clock::time_point rested = time - burst_ * interval_;
    Clock::time_point& turn = turns_.try_emplace(sender, rested).first->second;
    turn = std::min(std::max(turn, rested) + interval_, time + max_delay);
    return std::chrono::ceil<std::chrono::milliseconds>(std::max(turn, time) - time);
  }

 private:
  std::chrono::milliseconds interval_;
  int burst_;
  std::mutex mutex_;
  std::map<std::string, Clock::time_point> turns_;
};

}  // namespace judge
