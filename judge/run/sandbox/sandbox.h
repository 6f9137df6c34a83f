#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "judge/base/progress.h"
#include "judge/run/sandbox/runner.h"

namespace judge {

// Starts runners at the best level that works on this machine. Any thread may call it.
class Sandbox {
 public:
  // `levels` are those that will do, best first. `none` after others is for trusted programs only.
  Sandbox(std::vector<SandboxLevel> levels, Progress& progress)
      : levels_(std::move(levels)), progress_(progress) {}

  // A ToolError says why no level works.
  std::unique_ptr<Runner> start_runner(SandboxPolicy policy);

  // These two need a runner to have been started.
  SandboxLevel level() const { return levels_.at(failed_levels_); }
  void admit(bool is_trusted);

 private:
  [[noreturn]] void refuse() const;

  std::vector<SandboxLevel> levels_;
  Progress& progress_;
  std::mutex mutex_;
  std::atomic<std::size_t> failed_levels_ = 0;
  std::atomic<bool> has_started_ = false;
  std::atomic<bool> has_warned_ = false;
  std::string failures_;
};

}  // namespace judge
