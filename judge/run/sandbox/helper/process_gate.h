#pragma once

#include <sys/types.h>

namespace judge::helper {

// Decides, for one run of a solution, the calls that the seccomp filter passes to the helper: it
// allows a number of new processes, and signals within the run.
class ProcessGate {
 public:
  ProcessGate(int listener, pid_t leader, int processes)
      : listener_(listener), leader_(leader), processes_left_(processes - 1) {}

  // Readable while a call waits for its answer.
  int fd() const { return listener_; }
  void answer();

  bool has_refused_a_process() const { return has_refused_a_process_; }

 private:
  int listener_;
  pid_t leader_;
  int processes_left_;
  bool has_refused_a_process_ = false;
};

}  // namespace judge::helper
