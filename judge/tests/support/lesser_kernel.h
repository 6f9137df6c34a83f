#pragma once

#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <string_view>

namespace judge {

// Makes the kernel look to this thread, and to all that it starts, as if it lacked what is named:
//   landlock     as gVisor, or a kernel that was built or started without it
//   namespaces   as in Docker, which also leaves root only some of its capabilities
//   root         as with Docker's --cap-drop, or for an ordinary user
//   new-calls    as Linux 4.18
//   pipe-modes   as gVisor, where a pipe is for its owner alone
// Returns whether it could.
inline bool pretend_without(std::string_view features) {
  const auto lacks = [&](const char* feature) { return features.find(feature) != features.npos; };
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  const auto refuse_flag = [&](int call, unsigned argument, std::uint64_t flag, int error) {
    const scmp_arg_cmp is_set{argument, SCMP_CMP_MASKED_EQ, flag, flag};
    seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(error), call, 1, &is_set);
  };
  if (lacks("landlock"))
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
  if (lacks("namespaces")) {
    refuse_flag(SCMP_SYS(clone), 0, CLONE_NEWUSER, EPERM);
    for (const int capability :
         {CAP_DAC_READ_SEARCH, CAP_SYS_ADMIN, CAP_SYS_NICE, CAP_SYS_PTRACE, CAP_SYS_RESOURCE})
      prctl(PR_CAPBSET_DROP, capability, 0, 0, 0);
  }
  if (lacks("pipe-modes")) refuse_flag(SCMP_SYS(fchmod), 1, 0666, EPERM);
  if (lacks("root")) prctl(PR_CAPBSET_DROP, CAP_SETUID, 0, 0, 0);
  if (lacks("new-calls")) {
    for (const int call : {SCMP_SYS(clone3), SCMP_SYS(close_range), SCMP_SYS(faccessat2),
                           SCMP_SYS(mount_setattr), SCMP_SYS(openat2), SCMP_SYS(pidfd_open)})
      seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), call, 0);
    refuse_flag(SCMP_SYS(clone), 0, CLONE_PIDFD, EINVAL);
    refuse_flag(SCMP_SYS(seccomp), 1, SECCOMP_FILTER_FLAG_NEW_LISTENER, EINVAL);
  }
  const bool is_loaded = seccomp_load(filter) == 0;
  seccomp_release(filter);
  return is_loaded;
}

}  // namespace judge
