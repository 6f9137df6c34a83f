#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "judge/base/progress.h"
#include "judge/run/sandbox/runner.h"
#include "judge/run/sandbox/secrets.h"

namespace judge {

// A ToolError says why this machine cannot give the level.
std::unique_ptr<Runner> make_helper_runner(SandboxLevel level, SandboxPolicy policy);
using MakeRunner = std::function<decltype(make_helper_runner)>;

std::vector<SandboxLevel> all_sandbox_levels();

// Starts runners at the best level that works on this machine. Any thread may call it.
class Sandbox {
 public:
  // `levels` are those that will do, best first. `none` after others is for trusted programs only.
  Sandbox(std::vector<SandboxLevel> levels, Progress& progress,
          MakeRunner make_runner = make_helper_runner)
      : levels_(std::move(levels)), progress_(progress), make_runner_(std::move(make_runner)) {}

  // A ToolError says why no level works.
  std::unique_ptr<Runner> start_runner(SandboxPolicy policy);

  // These two need a runner to have been started.
  SandboxLevel level() const { return levels_.at(failed_levels_); }
  void admit(bool is_trusted);

  Secrets& secrets() { return secrets_; }

 private:
  [[noreturn]] void refuse() const;

  std::vector<SandboxLevel> levels_;
  Progress& progress_;
  MakeRunner make_runner_;
  Secrets secrets_;
  std::mutex mutex_;
  std::atomic<std::size_t> failed_levels_ = 0;
  std::atomic<bool> has_started_ = false;
  std::atomic<bool> has_warned_ = false;
  std::string failures_;
};

}  // namespace judge
