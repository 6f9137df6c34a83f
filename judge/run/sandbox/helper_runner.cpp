#include "judge/run/sandbox/helper_runner.h"

#include <fmt/format.h>

#include <fcntl.h>
#include <poll.h>
#include <spdlog/spdlog.h>
#include <sys/statfs.h>

#include "judge/base/error.h"
#include "judge/base/installation.h"
#include "judge/base/interrupt.h"
#include "judge/base/text.h"

namespace judge {
namespace {

std::string request_text(const Command& command) {
  std::string text;
  for (const auto* list : wire::lists_of(command)) {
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

// A compiler or a program that cannot write fails as if the submission were at fault. It may have
// removed its files by now, so a little room proves nothing.
void require_room_in(const Fd& folder) {
  constexpr std::int64_t least_mib = 16;
  struct statfs space {};
  if (fstatfs(folder.get(), &space) != 0) return;
  if ((space.f_blocks > 0 && space.f_bavail * space.f_bsize < least_mib * mebibyte) ||
      (space.f_files > 0 && space.f_ffree < 16))
    throw ToolError(fmt::format(
        "the temporary folder's disk has less than {} MiB free; make room, or set TMPDIR",
        least_mib));
}

}  // namespace

HelperRunner::HelperRunner(SandboxLevel level, SandboxPolicy policy, int landlock_version)
    : scratch_shares_a_disk_(!traits_of(level).has_namespaces) {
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
  try {
    if (traits_of(level).has_own_user) lender_.emplace(scratch_inside_.parent_path());
  } catch (...) {
    stop_helper();
    throw;
  }
  is_idle_ = true;
}

HelperRunner::~HelperRunner() { stop_helper(); }

void HelperRunner::stop_helper() {
  hang_up();
  helper_->wait_for(std::chrono::seconds(10));
}

void HelperRunner::hang_up() {
  is_idle_ = false;
  scratch_parent_.close();
  proc_.close();
  shutdown(socket_.get(), SHUT_RDWR);
}

void HelperRunner::empty_scratch(std::int64_t extra_bytes) {
  send({.kind = wire::Request::Kind::empty_scratch, .extra_scratch_bytes = extra_bytes});
  await_reply();
  scratch_is_prepared_ = true;
}

void HelperRunner::start(const Command& command, std::span<const int> streams, const Link* link) {
  if (spdlog::should_log(spdlog::level::trace)) {
    spdlog::trace("running {}", printable(join(command.arguments, " ")));
  }
  const std::string text = request_text(lender_ ? lender_->lend(command) : command);
  if (lender_) {
    if (scratch_is_prepared_) lender_->redirect_links(scratch_path_);
    errors_ = Fd(fcntl(streams[STDERR_FILENO], F_DUPFD_CLOEXEC, 0));
  }
  wire::Request request{.keeps_scratch = std::exchange(scratch_is_prepared_, false),
                        .place_in_link = link != nullptr ? link->own_place : 0,
                        .stream_count = streams.size(),
                        .zygote_arguments = command.warm.zygote_arguments,
                        .zygote_variables = command.warm.zygote_variables,
                        .limits = command.limits};
  std::ranges::transform(wire::lists_of(command), request.word_counts.begin(),
                         [](const auto* list) { return list->size(); });
  std::vector fds(streams.begin(), streams.end());
  if (link != nullptr) {
    fds.push_back(link->shared_file.get());
    for (const Runner* runner : link->runners) fds.push_back(runner->proc_fd());
  }
  send(request, text, fds);
}

void HelperRunner::cancel() const {
  wire::send(socket_.get(), wire::Request{.kind = wire::Request::Kind::cancel});
}

Outcome HelperRunner::finish() {
  const Outcome outcome = await_reply().header.outcome;
  if (lender_) lender_->restore_paths(std::exchange(errors_, {}));
  if (scratch_shares_a_disk_) require_room_in(scratch_parent_);
  return outcome;
}

void HelperRunner::send(const wire::Request& request, std::string_view text,
                        std::span<const int> fds) {
  is_idle_ = false;
  if (!wire::send(socket_.get(), request, text, fds)) throw_errno("reach the sandbox helper");
}

wire::Packet<wire::Reply> HelperRunner::await_reply() {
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
