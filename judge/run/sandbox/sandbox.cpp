#include "judge/run/sandbox/sandbox.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "judge/base/error.h"
#include "judge/run/sandbox/helper_runner.h"

namespace judge {

std::unique_ptr<Runner> make_helper_runner(SandboxLevel level, SandboxPolicy policy) {
  return std::make_unique<HelperRunner>(level, policy);
}

std::vector<SandboxLevel> all_sandbox_levels() {
  std::vector<SandboxLevel> levels;
  levels.reserve(sandbox_levels.size());
  for (const LevelTraits& traits : sandbox_levels) levels.push_back(traits.level);
  return levels;
}

// The first runners start side by side, each finding the level for itself.
std::unique_ptr<Runner> Sandbox::start_runner(SandboxPolicy policy) {
  for (std::size_t rank = failed_levels_; rank < levels_.size(); rank = failed_levels_) {
    try {
      std::unique_ptr<Runner> runner = make_runner_(levels_[rank], policy);
      const std::lock_guard lock(mutex_);
      if (rank < failed_levels_) continue;
      has_started_ = true;
      return runner;
    } catch (const ToolError& error) {
      const std::lock_guard lock(mutex_);
      if (rank < failed_levels_) continue;
      if (has_started_) throw;  // A level that has worked is never given up.
      spdlog::debug("no {} sandbox: {}", name_of(levels_[rank]), error.what());
      failures_ += fmt::format("\n  {}: {}", name_of(levels_[rank]), error.what());
      ++failed_levels_;
    }
  }
  refuse();
}

void Sandbox::admit(bool is_trusted) {
  if (traits_of(level()).has_own_user && !(is_trusted && has_warned_)) {
    const std::string exposure = secrets_.exposure_to_others();
    if (exposure.empty()) return;
    if (!is_trusted) throw ToolError(exposure);
    if (!has_warned_.exchange(true)) progress_.warn(exposure);
  }
  if (level() != SandboxLevel::none || failed_levels_ == 0) return;
  if (!is_trusted) refuse();
  if (has_warned_.exchange(true)) return;
  progress_.warn("no sandbox works here, so programs run unconfined; see `judge doctor`");
}

void Sandbox::refuse() const {
  throw ToolError(
      fmt::format("no sandbox works on this machine:{}\n`judge doctor` says how to get one. "
                  "To run code that you trust without one, add --no-sandbox.",
                  failures_));
}

}  // namespace judge
