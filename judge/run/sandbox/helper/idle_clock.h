#pragma once

#include <chrono>
#include <vector>

#include "judge/base/fd.h"
#include "judge/run/sandbox/helper/usage.h"

namespace judge::helper {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// The runs that this one talks to, and itself. Empty for a run on its own.
struct Link {
  Fd shared_file;  // Holds the Members of each run, once it has started.
  std::vector<Fd> procs;
  std::size_t own_place = 0;
};

// Adds up, by sampling, the time in which nothing in a run could have made progress.
class IdleClock {
 public:
  IdleClock(int proc, Members members, Link link);

  // Does nothing if the last sample is recent.
  void sample();

  double idle_s() const { return idle_s_; }
  double watched_s() const { return watched_s_; }

 private:
  bool looks_idle() const;

  int proc_;
  Members members_;
  Link link_;
  Clock::time_point last_sample_ = Clock::now();
  double idle_s_ = 0;
  double watched_s_ = 0;
};

}  // namespace judge::helper
