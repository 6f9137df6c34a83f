#include "judge/run/sandbox/helper/process_gate.h"

#include <linux/seccomp.h>
#include <sys/ioctl.h>

#include <cerrno>
#include <stdexcept>

#include "judge/run/sandbox/helper/system.h"

namespace judge::helper {

void ProcessGate::answer() {
  seccomp_notif call{};
  // Either ioctl fails if a signal has ended or interrupted the caller meanwhile.
  if (privileged(SYS_ioctl, listener_, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return;
  const bool is_signal =
      call.data.nr == SYS_kill || call.data.nr == SYS_tkill || call.data.nr == SYS_tgkill;
  const auto target = static_cast<pid_t>(call.data.args[0]);
  const bool is_allowed = is_signal
                              ? target == 0 || target == -leader_ || getpgid(target) == leader_
                              : processes_left_ > 0;

  seccomp_notif_resp reply{call.id, 0, -EPERM, 0};
  if (is_allowed) reply = {call.id, 0, 0, SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  const bool is_answered = privileged(SYS_ioctl, listener_, SECCOMP_IOCTL_NOTIF_SEND, &reply) == 0;
  if (!is_answered && errno == EINVAL)
    throw std::runtime_error("cannot let a solution start processes before Linux 5.5");
  if (!is_answered || is_signal) return;
  if (is_allowed) {
    --processes_left_;
  } else {
    has_refused_a_process_ = true;
  }
}

}  // namespace judge::helper
