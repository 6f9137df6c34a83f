#pragma once

#include <mutex>
#include <shared_mutex>

namespace judge {

// Lets work go on side by side, or one piece alone. One who waits to be alone goes before new work.
class QuietGate {
 public:
  std::shared_lock<std::shared_mutex> enter() {
    const std::lock_guard turn(turnstile_);
    return std::shared_lock(room_);
  }

  std::unique_lock<std::shared_mutex> enter_alone() {
    const std::lock_guard turn(turnstile_);
    return std::unique_lock(room_);
  }

 private:
  std::mutex turnstile_;
  std::shared_mutex room_;
};

}  // namespace judge
