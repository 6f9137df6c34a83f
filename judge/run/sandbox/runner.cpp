#include "judge/run/sandbox/runner.h"

#include <fmt/format.h>
#include <poll.h>
#include <spdlog/spdlog.h>

#include <csignal>

#include "judge/base/error.h"
#include "judge/base/installation.h"
#include "judge/base/interrupt.h"
#include "judge/base/text.h"

namespace judge {
namespace {

std::string describe_signal(int signal) {
  const char* const name = sigabbrev_np(signal);
  if (name == nullptr) return fmt::format("was ended by signal {}", signal);
  return fmt::format("was ended by SIG{} ({})", name, lower_case(sigdescr_np(signal)));
}

std::string request_text(const Command& command) {
  std::string text;
  for (const auto* list : {&command.arguments, &command.environment, &command.readable}) {
    for (const std::string& word : *list) {
      if (word.find('\0') != std::string::npos) throw UsageError("a command has a NUL in it");
      text.append(word).push_back('\0');
    }
  }
  if (text.size() > wire::max_text) {
    throw UsageError(fmt::format("a command is longer than {} bytes", wire::max_text));
  }
  return text;
}

}  // namespace

std::string_view name_of(SandboxLevel level) {
  constexpr std::array names{"full", "reduced", "none"};
  return names.at(static_cast<std::size_t>(level));
}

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
    case Termination::cancelled:
      break;
  }
  return "was cancelled";
}

Runner::Runner(SandboxLevel level, SandboxPolicy policy, int landlock_version) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_errno("create a socket pair");
  }
  socket_ = Fd(ends[0]);
  {
    const Fd helper_end(ends[1]);
    const std::vector<std::string> command{helper_executable(), std::string(name_of(level)),
                                           policy == SandboxPolicy::tool ? "tool" : "solution",
                                           std::to_string(landlock_version)};
    helper_ = std::make_unique<Child>(command, helper_end.get(), STDERR_FILENO, STDERR_FILENO);
  }
  // Not interruptible, so that a helper is never killed between making its folder and serving.
  auto hello = wire::receive<wire::Reply>(socket_.get());
  if (!hello || hello->fds.empty()) {
    helper_->wait_for(std::chrono::seconds(5));
    throw_if_interrupted();
    throw ToolError(hello ? hello->text : "the sandbox helper ended at its start");
  }
  scratch_parent_ = std::move(hello->fds.at(0));
  proc_ = std::move(hello->fds.at(1));
  scratch_inside_ = hello->text;
  scratch_path_ =
      fmt::format("/proc/self/fd/{}", scratch_parent_.get()) / scratch_inside_.filename();
  is_idle_ = true;
}

Runner::~Runner() {
  hang_up();
  helper_->wait_for(std::chrono::seconds(10));
}

void Runner::hang_up() {
  is_idle_ = false;
  scratch_parent_.close();
  proc_.close();
  shutdown(socket_.get(), SHUT_RDWR);
}

RunResult Runner::run(const Command& command, const Fd& input, const std::stop_token& stop) {
  RunResult run{{}, memory_file(), memory_file()};
  start(command, std::array{(input ? sealed_copy(input) : memory_file()).get(), run.output.get(),
                            run.errors.get()});
  const std::stop_callback on_stop(stop, [this] { cancel(); });
  run.outcome = finish();
  rewind(run.output);
  return run;
}

const fs::path& Runner::prepare_scratch(std::int64_t extra_bytes) {
  send({.kind = wire::Request::Kind::empty_scratch, .extra_scratch_bytes = extra_bytes});
  await_reply();
  scratch_is_prepared_ = true;
  return scratch_path_;
}

void Runner::start(const Command& command, std::span<const int> streams, const Link* link) {
  if (spdlog::should_log(spdlog::level::trace)) {
    spdlog::trace("running {}", printable(join(command.arguments, " ")));
  }
  const wire::Request request{.keeps_scratch = std::exchange(scratch_is_prepared_, false),
                              .place_in_link = link != nullptr ? link->own_place : 0,
                              .stream_count = streams.size(),
                              .argument_count = command.arguments.size(),
                              .environment_count = command.environment.size(),
                              .limits = command.limits};
  std::vector fds(streams.begin(), streams.end());
  if (link != nullptr) {
    fds.push_back(link->shared_file.get());
    for (const Runner* runner : link->runners) fds.push_back(runner->proc_.get());
  }
  send(request, request_text(command), fds);
}

void Runner::cancel() const {
  wire::send(socket_.get(), wire::Request{.kind = wire::Request::Kind::cancel});
}

Outcome Runner::finish() { return await_reply().header.outcome; }

void Runner::send(const wire::Request& request, std::string_view text, std::span<const int> fds) {
  is_idle_ = false;
  if (!wire::send(socket_.get(), request, text, fds)) throw_errno("reach the sandbox helper");
}

wire::Packet<wire::Reply> Runner::await_reply() {
  std::array<pollfd, 2> awaited{{{socket_.get(), POLLIN, 0}, {interrupt_fd(), POLLIN, 0}}};
  TEMP_FAILURE_RETRY(poll(awaited.data(), awaited.size(), -1));
  throw_if_interrupted();
  auto reply = wire::receive<wire::Reply>(socket_.get());
  if (!reply) throw ToolError("the sandbox helper ended unexpectedly");
  if (!reply->text.empty()) throw ToolError(reply->text);
  is_idle_ = true;
  return std::move(*reply);
}

}  // namespace judge
