#pragma once

#include <optional>

#include "judge/run/sandbox/helper/idle_clock.h"
#include "judge/run/sandbox/helper/process_gate.h"
#include "judge/run/sandbox/helper/scratch.h"

namespace judge::helper {

// Holds one started program to its limits.
class Monitor {
 public:
  struct Surroundings {
    const Settings& settings;
    Scratch& scratch;
    int proc;      // An open /proc.
    int socket;    // Anything that arrives on it, or its end, cancels the run.
    int listener;  // For the ProcessGate, or -1.
  };

  Monitor(const Surroundings& around, const ResourceLimits& limits, const std::vector<Fd>& outputs,
          pid_t process, Clock::time_point start, Link link);

  // Returns when the program, and all that it started, is gone.
  Outcome wait();

 private:
  std::optional<Termination> wait_for_end_or_violation();
  std::optional<Termination> find_violation();
  Outcome end_and_reap();
  bool has_strayed() const;
  bool wrote_too_much() const;

  Surroundings around_;
  const ResourceLimits& limits_;
  const std::vector<Fd>& outputs_;
  pid_t process_;
  Members members_;
  Clock::time_point start_;
  IdleClock idle_;
  UsageMeter meter_;
  ProcessGate gate_;
};

}  // namespace judge::helper
