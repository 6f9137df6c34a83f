#pragma once

#include <chrono>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/files.h"

// Unconfined processes, through Boost.Process: our own helper, and trusted outside commands.
namespace judge {

class Child {
 public:
  // `command` starts with a path. The child gets these three descriptors as its standard ones.
  Child(const std::vector<std::string>& command, int input, int output, int errors);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();  // Kills a child that still runs.

  int id() const { return id_; }

  // The exit code, or 128 plus the signal; none if it still runs after `patience`.
  std::optional<int> wait_for(std::chrono::milliseconds patience);

 private:
  pid_t id_ = 0;
  std::future<void> ending_;
  std::optional<int> status_;
};

// The first executable of that name on PATH. A name with a slash is taken as it is.
std::optional<fs::path> find_on_path(const std::string& name);

struct OutsideResult {
  int status = 0;  // The exit code, or 128 plus the signal.
  std::string output;
  std::string errors;
};

enum class OnInterrupt { stop, carry_on };

// Runs a command from PATH, such as `sbatch`, with the user's environment.
// A missing program, or one that outlasts `patience`, is a ToolError.
OutsideResult run_outside(std::vector<std::string> command,
                          std::chrono::seconds patience = std::chrono::seconds(30),
                          OnInterrupt on_interrupt = OnInterrupt::stop,
                          std::string_view input_text = {});

}  // namespace judge
