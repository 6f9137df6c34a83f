#include "judge/run/sandbox/runner.h"

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <cstring>

#include "judge/base/text.h"

namespace judge {
namespace {

std::string describe_signal(int signal) {
  const char* const name = sigabbrev_np(signal);
  if (name == nullptr) return fmt::format("was ended by signal {}", signal);
  return fmt::format("was ended by SIG{} ({})", name, lower_case(sigdescr_np(signal)));
}

}  // namespace

std::string errors_excerpt(const Fd& errors) {
  constexpr std::int64_t max_bytes = 1000;
  // Sanitizers and most runtimes name the fault first, and Python names it last.
  std::string start = head_of(read_at(errors, 0, max_bytes), 8, max_bytes / 2);
  if (constexpr std::string_view cut = "…"; start.ends_with(cut))
    start.resize(start.size() - cut.size());
  const std::int64_t rest = std::max(std::ssize(start), size_of(errors) - 2 * max_bytes);
  return start + tail_of(read_at(errors, rest, 2 * max_bytes), 12, max_bytes);
}

std::string describe(const Outcome& outcome, const ResourceLimits& limits) {
  switch (outcome.termination) {
    case Termination::exited:
      return fmt::format("exited with code {}", outcome.code);
    case Termination::signalled:
      return describe_signal(outcome.code);
    case Termination::cpu_limit:
      return fmt::format("used more than {:g} s of CPU time", limits.cpu_s);
    case Termination::idle_limit:
      return fmt::format(
          "was idle (asleep or waiting): stopped after {:.1f} s, with {:.0f} ms of CPU time",
          outcome.wall_ms / 1000, outcome.cpu_ms);
    case Termination::memory_limit:
      return fmt::format("used more than {} MiB of memory", limits.memory_bytes / mebibyte);
    case Termination::output_limit:
      return fmt::format("wrote more than {} MiB", limits.output_bytes / mebibyte);
    case Termination::scratch_limit:
      return "filled its scratch folder";
    case Termination::task_limit:
      return "started too many threads or processes";
    case Termination::stray_file:
      return "made a file in /tmp or a folder like it, where programs may not write";
    case Termination::cancelled:
      break;
  }
  return "was cancelled";
}

RunResult Runner::run(const Command& command, const Fd& input, const std::stop_token& stop) {
  RunResult run{{}, memory_file(), memory_file()};
  start(command,
        std::array{(input ? sealed_copy(input) : memory_file()).get(), run.output.get(),
                   run.errors.get()},
        nullptr);
  const std::stop_callback on_stop(stop, [this] { cancel(); });
  run.outcome = finish();
  rewind(run.output);
  return run;
}

const fs::path& Runner::prepare_scratch(std::int64_t extra_bytes) {
  empty_scratch(extra_bytes);
  return scratch_path_;
}

}  // namespace judge
