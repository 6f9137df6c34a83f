#pragma once

#include <memory>

#include "judge/run/sandbox/runner.h"

namespace judge {

struct Coverage;

// A program that waits in a sandbox of its own and forks a copy for each run. It must be linked
// with fork_server/runtime.cpp. Its runs share a scratch folder and may start processes, so they
// are good for finding inputs but never give a verdict. For one thread at a time.
class ForkServer {
 public:
  struct Run {
    Outcome outcome;
    std::string output{};
    std::shared_ptr<const Coverage> coverage{};  // If the program gathers it.
  };

  // The runner must be one for tools. The limits on memory and output hold for each run.
  ForkServer(std::unique_ptr<Runner> runner, Command command);

  // It is stopped after about that time: by its steps if it counts them, so that it repeats.
  Run run(std::string_view input, double cpu_s);

 private:
  void start();
  void share_our_core();
  Outcome stop(Termination otherwise);

  std::unique_ptr<Runner> runner_;
  Command command_;
  Fd input_ = memory_file();
  Fd output_ = memory_file();
  Fd errors_ = memory_file();
  Fd coverage_;
  Fd socket_;          // Open while it serves.
  pid_t process_ = 0;  // Known from its first reply.
  int core_ = -1;
};

}  // namespace judge
