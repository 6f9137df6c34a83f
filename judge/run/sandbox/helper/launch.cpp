#include "judge/run/sandbox/helper/launch.h"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "judge/run/sandbox/helper/filter.h"
#include "judge/run/sandbox/helper/jail.h"
#include "judge/run/sandbox/helper/landlock.h"
#include "judge/run/sandbox/helper/namespaces.h"
#include "judge/run/sandbox/helper/own_user.h"
#include "judge/run/sandbox/helper/system.h"

namespace judge::helper {
namespace {

// The new process shares the helper's memory until its exec, and reports a failure here.
struct Attempt {
  const Launch& plan;
  const char* failed_step = nullptr;
  int error = 0;
};

// As near to `value` as the limits that we were started with allow.
bool set_limit(int resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(value, limit.rlim_max);
  return setrlimit(resource, &limit) == 0;
}

// A finite limit, because it is also the size of a thread's stack, which would be 2 MiB without
// one. It is above the memory limit, so that recursing too deep is MLE, and unless the machine is
// small it also has room for large arrays that are never touched.
void make_room_on_stacks(const ResourceLimits& limits) {
  constexpr rlim_t mebibyte = 1 << 20;
  static const rlim_t roomy =
      std::min<rlim_t>(2048 * mebibyte, sysconf(_SC_PHYS_PAGES) / 2 * sysconf(_SC_PAGESIZE));
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = std::min(limit.rlim_max, std::max(roomy, limits.memory_bytes + 64 * mebibyte));
  setrlimit(RLIMIT_STACK, &limit);
}

void block_only(int signal) {
  sigset_t blocked;
  sigemptyset(&blocked);
  if (signal != 0) sigaddset(&blocked, signal);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
}

// Returns the step that failed, if one did.
const char* confine(const Launch& plan) {
  if (privileged(SYS_setsid) < 0) return "make a process group for ";
  if (plan.settings.has_own_user() && !become_user(plan.settings.own_user))
    return "change the user of ";
  // A pid namespace ends with the helper anyway.
  if (!plan.settings.has_namespaces()) privileged(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);

  // One byte more shows that the limit was passed. The kernel's own CPU limit is coarse and fires
  // early, so it is only a last resort.
  if (!set_limit(RLIMIT_FSIZE, plan.limits.output_bytes + 1) ||
      !set_limit(RLIMIT_CPU, static_cast<rlim_t>(plan.limits.cpu_s * 2) + 5)) {
    return "set the limits of ";
  }
  if (!plan.settings.is_tool()) make_room_on_stacks(plan.limits);
  if (plan.settings.has_namespaces() && privileged(SYS_chroot, Jail::root) != 0) return "jail ";
  if (chdir(plan.scratch.c_str()) != 0) return "enter the scratch folder for ";
  if (plan.settings.has_landlock() && !grant_own_process_files(plan.landlock_rules, plan.readable))
    return "show its own files in /proc to ";
  if (plan.settings.has_landlock() &&
      privileged(SYS_landlock_restrict_self, plan.landlock_rules) != 0)
    return "apply Landlock to ";
  // The ProcessGate checks the signals of a solution that has several processes.
  if (plan.settings.needs_signal_filter() && !plan.settings.counts_forks(plan.limits) &&
      !install_signal_filter())
    return "filter the signals of ";
  block_only(0);
  // Last, since it overwrites the helper's other descriptors.
  for (int number = 0; const Fd& stream : plan.streams) {
    if (dup2(stream.get(), number++) < 0) return "connect the streams of ";
  }
  return nullptr;
}

void execute(const Launch& plan) {
  // A freshly written program is busy while a child that the judge is starting still has it open.
  for (int tries = 0; tries < 200; ++tries) {
    execve(plan.arguments.front(), plan.arguments.data(), plan.environment.data());
    if (errno != ETXTBSY) return;
    usleep(5000);
  }
}

int become_program(void* shared) {
  auto& attempt = *static_cast<Attempt*>(shared);
  const char* const failed_step = confine(attempt.plan);
  if (failed_step == nullptr) execute(attempt.plan);
  attempt.error = errno;
  attempt.failed_step = failed_step != nullptr ? failed_step : "start ";
  _exit(127);
}

}  // namespace

void notice_ends_of_children() {
  signal(SIGCHLD, [](int /*number*/) {});
  block_only(SIGCHLD);
}

void set_standing_limits(const Settings& settings) {
  // Memory is limited by watching it: a limit on address space would turn MLE into a crash, and
  // keep a JVM from starting.
  for (const int resource : {RLIMIT_STACK, RLIMIT_AS, RLIMIT_DATA})
    set_limit(resource, RLIM_INFINITY);
  set_limit(RLIMIT_CORE, 0);
  set_limit(RLIMIT_SIGPENDING, 1024);
  // Otherwise this would count all of the user's processes, even in other containers.
  if (settings.has_namespaces() && counts_tasks_by_namespace())
    set_limit(RLIMIT_NPROC, settings.max_tasks());
}

void limit_open_files(const Settings& settings) {
  set_limit(RLIMIT_NOFILE, settings.max_open_files());
}

pid_t launch(const Launch& plan) {
  alignas(16) static std::array<char, std::size_t{128} * 1024> stack;
  Attempt attempt{plan};
  // The last three arguments are unused with these flags; architectures order them differently.
  const auto id =
      static_cast<pid_t>(checked(clone(become_program, stack.data() + stack.size(),
                                       CLONE_VM | CLONE_VFORK | own_clone_flag | SIGCHLD, &attempt,
                                       nullptr, passkey(), passkey()),
                                 "create a process"));
  if (attempt.failed_step != nullptr) {
    waitpid(id, nullptr, 0);
    errno = attempt.error;
    checked(-1, attempt.failed_step, plan.arguments.front());
  }
  return id;
}

}  // namespace judge::helper
