#include "judge/run/sandbox/helper/monitor.h"

#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <stdexcept>

#include "judge/run/sandbox/helper/system.h"

namespace judge::helper {
namespace {

Members members_of(pid_t process, const Settings& settings, const ResourceLimits& limits) {
  using enum Members::Scope;
  if (!settings.forks_freely() && !settings.counts_forks(limits)) return {process, leader};
  return {process, settings.has_namespaces() ? pid_namespace : process_group};
}

// A fork server may wait for ever, and there are many, so it gets fewer looks.
bool is_server(const ResourceLimits& limits) { return limits.idle_s >= 1e8; }

// It is left to be reaped.
bool has_ended(pid_t process) {
  siginfo_t ending{};
  waitid(P_PID, process, &ending, WEXITED | WNOHANG | WNOWAIT);
  return ending.si_pid != 0;
}

double milliseconds(timeval time) {
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_usec) / 1e3;
}

}  // namespace

Monitor::Monitor(const Surroundings& around, const ResourceLimits& limits,
                 const std::vector<Fd>& outputs, pid_t process, Clock::time_point start, Link link)
    : around_(around),
      limits_(limits),
      outputs_(outputs),
      process_(process),
      members_(members_of(process_, around.settings, limits)),
      start_(start),
      idle_(around.proc, members_, std::move(link)),
      meter_(around.proc, members_, around.settings.counts_forks(limits)),
      gate_(around.listener, process_, limits.processes) {}

Outcome Monitor::wait() {
  const std::optional<Termination> violation = wait_for_end_or_violation();
  Outcome outcome = end_and_reap();
  // A limit can also be passed between two looks, or just before the program ends by itself.
  const bool hit_file_limit =
      outcome.termination == Termination::signalled && outcome.code == SIGXFSZ;
  if (violation) {
    outcome.termination = *violation;
  } else if (outcome.memory_kib * 1024 > limits_.memory_bytes) {
    outcome.termination = Termination::memory_limit;
  } else if (hit_file_limit || wrote_too_much()) {
    outcome.termination = Termination::output_limit;
  } else if (outcome.cpu_ms > limits_.cpu_s * 1e3) {
    outcome.termination = Termination::cpu_limit;
  } else if (has_strayed()) {
    outcome.termination = Termination::stray_file;
  } else if (around_.scratch.is_overfull()) {
    outcome.termination = Termination::scratch_limit;
  }
  return outcome;
}

std::optional<Termination> Monitor::wait_for_end_or_violation() {
  const double usual_pause_s = is_server(limits_)                ? 0.05
                               : around_.settings.forks_freely() ? 0.02
                                                                 : 0.005;
  std::array<pollfd, 2> awaited{{{around_.socket, POLLIN, 0}, {gate_.fd(), POLLIN, 0}}};
  sigset_t no_signals;
  sigemptyset(&no_signals);
  // Calls to the gate must not put off the next look.
  for (Clock::time_point last_look = Clock::now();;) {
    const double pause_s = std::clamp(limits_.cpu_s - meter_.peak().cpu_s, 0.0005, usual_pause_s) -
                           seconds_since(last_look);
    const timespec pause{0, static_cast<long>(pause_s * 1e9)};
    if (pause_s <= 0) {
      if (const std::optional<Termination> violation = find_violation()) return violation;
      last_look = Clock::now();
      continue;
    }
    const bool is_called = ppoll(awaited.data(), awaited.size(), &pause, &no_signals) > 0;
    if (has_ended(process_)) return std::nullopt;
    if (is_called && awaited[0].revents != 0) return Termination::cancelled;
    if (is_called) gate_.answer();
  }
}

std::optional<Termination> Monitor::find_violation() {
  meter_.sample();
  const Usage& usage = meter_.peak();
  if (usage.resident_bytes > limits_.memory_bytes) return Termination::memory_limit;
  if (wrote_too_much()) return Termination::output_limit;
  if (usage.cpu_s > limits_.cpu_s) return Termination::cpu_limit;
  if (usage.tasks > around_.settings.max_tasks()) return Termination::task_limit;
  if (has_strayed()) return Termination::stray_file;
  if (around_.scratch.is_overfull()) return Termination::scratch_limit;
  if (!is_server(limits_)) idle_.sample();
  if (idle_.idle_s() > limits_.idle_s) return Termination::idle_limit;
  // No program can cause this: it would have used up its CPU time or its idle time long before.
  if (idle_.watched_s() > 600 + 100 * (limits_.cpu_s + limits_.idle_s)) {
    end_and_reap();
    throw std::runtime_error(
        "a program got almost no CPU time: the machine is overloaded, or a disk hangs");
  }
  return std::nullopt;
}

Outcome Monitor::end_and_reap() {
  Outcome outcome;
  outcome.wall_ms = seconds_since(start_) * 1e3;
  // The leader is not reaped yet, so its id cannot have been given to anyone else.
  privileged(SYS_kill, -process_, SIGKILL);
  const auto reap = [&](pid_t which, int* status) {
    rusage used{};
    const long reaped = TEMP_FAILURE_RETRY(wait4(which, status, __WALL, &used));
    outcome.cpu_ms += milliseconds(used.ru_utime) + milliseconds(used.ru_stime);
    outcome.memory_kib = std::max<std::int64_t>(outcome.memory_kib, used.ru_maxrss);
    return reaped;
  };
  int status = 0;
  checked(reap(process_, &status), "wait for a program");
  // Children that nobody waited for become the helper's own.
  while (members_.scope != Members::Scope::leader && reap(-process_, nullptr) > 0) {
  }

  outcome.termination = WIFSIGNALED(status) ? Termination::signalled : Termination::exited;
  outcome.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  outcome.cpu_ms = std::max(outcome.cpu_ms, meter_.peak().cpu_s * 1e3);
  outcome.memory_kib = std::max(outcome.memory_kib, meter_.peak().resident_bytes / 1024);
  outcome.was_refused_a_process = gate_.has_refused_a_process();
  return outcome;
}

// Runs share those folders, so whether such a solution worked would depend on what else runs.
bool Monitor::has_strayed() const {
  return !around_.settings.is_tool() && around_.scratch.has_strays();
}

bool Monitor::wrote_too_much() const {
  return std::any_of(outputs_.begin(), outputs_.end(), [&](const Fd& output) {
    struct stat status {};
    return fstat(output.get(), &status) == 0 && status.st_size > limits_.output_bytes;
  });
}

}  // namespace judge::helper
