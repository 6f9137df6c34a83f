#pragma once

#include <cstddef>
#include <string>

namespace judge {

// Observes long work. Any thread may call it. This base class shows nothing.
class Progress {
 public:
  virtual ~Progress() = default;

  // A stage of `steps` steps begins, and replaces the one before.
  virtual void begin(const std::string& /*stage*/, std::size_t /*steps*/) {}
  virtual void advance(std::size_t /*steps*/) {}
  virtual void end() {}

  virtual void inform(const std::string& /*message*/) {}
  virtual void warn(const std::string& /*message*/) {}
};

// Shows one stage for as long as it lives.
class Stage {
 public:
  Stage(Progress& progress, const std::string& name, std::size_t steps) : progress_(progress) {
    progress_.begin(name, steps);
  }
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() { progress_.end(); }

  void advance(std::size_t steps = 1) const { progress_.advance(steps); }

 private:
  Progress& progress_;
};

}  // namespace judge
