#include "judge/run/sandbox/fork_server.h"

#include <poll.h>
#include <sched.h>
#include <sys/wait.h>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/run/sandbox/fork_server/protocol.h"

namespace judge {
namespace {

// The server shares the file's position with us.
void refill(const Fd& file, std::string_view content) {
  if ((!content.empty() &&
       pwrite(file.get(), content.data(), content.size(), 0) != std::ssize(content)) ||
      ftruncate(file.get(), std::ssize(content)) != 0)
    throw_errno("fill a file in memory");
  rewind(file);
}

// Without waiting. The kernel adds who sent it.
bool receive(const Fd& socket, fork_server::Reply& reply, pid_t& sender) {
  iovec part{&reply, sizeof reply};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(ucred))> control{};
  msghdr message{};
  message.msg_iov = &part;
  message.msg_iovlen = 1;
  message.msg_control = control.data();
  message.msg_controllen = control.size();
  if (recvmsg(socket.get(), &message, MSG_DONTWAIT) != sizeof reply) return false;
  if (const cmsghdr* const header = CMSG_FIRSTHDR(&message);
      header != nullptr && header->cmsg_type == SCM_CREDENTIALS) {
    ucred credentials{};
    std::memcpy(&credentials, CMSG_DATA(header), sizeof credentials);
    sender = credentials.pid;
  }
  return true;
}

Outcome outcome_of(const fork_server::Reply& reply) {
  Outcome outcome{.code = WEXITSTATUS(reply.status),
                  .cpu_ms = static_cast<double>(reply.cpu_us) / 1000,
                  .memory_kib = reply.memory_kib};
  if (!WIFSIGNALED(reply.status)) return outcome;
  outcome.code = WTERMSIG(reply.status);
  outcome.termination = outcome.code == SIGPROF   ? Termination::cpu_limit
                        : outcome.code == SIGXFSZ ? Termination::output_limit
                                                  : Termination::signalled;
  return outcome;
}

}  // namespace

ForkServer::ForkServer(std::unique_ptr<Runner> runner, Command command)
    : runner_(std::move(runner)), command_(std::move(command)) {
  constexpr double for_ever_s = 1e8;
  command_.limits.cpu_s = command_.limits.idle_s = for_ever_s;
  command_.environment.push_back(std::string(fork_server::variable) + "=1");
}

ForkServer::Run ForkServer::run(std::string_view input, double cpu_s) {
  refill(input_, input);
  refill(output_, "");
  rewind(errors_);  // Nobody reads it.
  if (!socket_) start();
  share_our_core();
  constexpr double steps_per_s = 1.5e8;
  constexpr double slack = 3;
  const fork_server::Request request{1 + static_cast<std::uint64_t>(cpu_s * steps_per_s),
                                     1 + static_cast<std::int64_t>(slack * cpu_s * 1e6)};
  send(socket_.get(), &request, sizeof request, MSG_NOSIGNAL);

  std::array<pollfd, 2> awaited{{{socket_.get(), POLLIN, 0}, {interrupt_fd(), POLLIN, 0}}};
  const int patience_ms = static_cast<int>(1000 * std::min(1e6, 1 + 10 * cpu_s));
  const bool has_answered = TEMP_FAILURE_RETRY(poll(awaited.data(), 2, patience_ms)) > 0;
  throw_if_interrupted();
  fork_server::Reply reply{};
  if (!has_answered || !receive(socket_, reply, process_))
    return {stop(has_answered ? Termination::signalled : Termination::idle_limit)};

  Run run{outcome_of(reply), read_at(output_, 0, size_of(output_))};
  if (reply.has_coverage) {
    // Read rather than mapped, since the program could shorten the file.
    const auto coverage = std::make_shared<Coverage>();
    if (pread(coverage_.get(), coverage.get(), sizeof(Coverage), 0) > 0) run.coverage = coverage;
  }
  return run;
}

// We sleep while it runs, and waking another core can take longer than the run.
void ForkServer::share_our_core() {
  const int core = sched_getcpu();
  if (process_ <= 0 || core < 0 || core == std::exchange(core_, core)) return;
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(core, &only);
  sched_setaffinity(process_, sizeof only, &only);
}

void ForkServer::start() {
  process_ = 0;
  core_ = -1;
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw_errno("create a socket pair");
  socket_ = Fd(ends[0]);
  const Fd server_end(ends[1]);
  const int on = 1;
  setsockopt(socket_.get(), SOL_SOCKET, SO_PASSCRED, &on, sizeof on);
  coverage_ = memory_file(std::string(sizeof(Coverage), '\0'));
  runner_->start(
      command_,
      std::array{input_.get(), output_.get(), errors_.get(), server_end.get(), coverage_.get()},
      nullptr);
}

// The sandbox ends the whole server when a run passes the limit on memory or output.
Outcome ForkServer::stop(Termination otherwise) {
  socket_.close();
  runner_->cancel();
  const Termination end = runner_->finish().termination;
  const bool is_limit = end == Termination::memory_limit || end == Termination::output_limit;
  return {.termination = is_limit ? end : otherwise, .code = SIGABRT};
}

}  // namespace judge
