#include "judge/run/sandbox/helper/own_user.h"

#include <grp.h>
#include <linux/capability.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <cstdio>
#include <stdexcept>

#include "judge/run/sandbox/helper/strays.h"
#include "judge/run/sandbox/helper/system.h"

namespace judge::helper {
namespace {

struct IdRange {
  uid_t first;
  uid_t count;
};

// Above those that Debian, systemd and SSSD give out.
constexpr IdRange unused_ids{2'100'000'000, 65'536};
// For a container that has only 16 bits of ids: those that systemd would keep for passing users.
constexpr IdRange dynamic_ids{61'184, 4'336};

constexpr std::uint32_t needed_capabilities = 1U << CAP_CHOWN | 1U << CAP_DAC_OVERRIDE |
                                              1U << CAP_FOWNER | 1U << CAP_SETGID |
                                              1U << CAP_SETUID;

// An abstract socket's name is a lock that leaves nothing behind, however its holder ends.
bool reserve(const Fd& lock, uid_t user) {
  sockaddr_un address{AF_UNIX, {}};
  std::snprintf(&address.sun_path[1], sizeof address.sun_path - 1, "judge-user-%u", user);
  if (bind(lock.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0)
    return true;
  checked(errno == EADDRINUSE ? 0 : -1, "reserve a user id");
  return false;
}

uid_t reserve_one_of(IdRange range) {
  static Fd lock;
  // Containers that share a folder do not share the locks, so each starts somewhere else.
  const std::uint64_t start = random_number() % range.count;
  for (uid_t step = 0; step < range.count; ++step) {
    const uid_t user = range.first + (start + step) % range.count;
    lock = Fd(static_cast<int>(
        checked(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), "reserve a user id")));
    // An id that has files already is somebody's, and we would remove them.
    if (reserve(lock, user) && Strays(user).find().empty()) return user;
  }
  throw std::runtime_error("all user ids for the sandbox are in use; lower --jobs");
}

}  // namespace

uid_t take_own_user() {
  if (getuid() != 0) throw std::runtime_error("judge does not run as root");
  if ((own_capabilities().effective & needed_capabilities) != needed_capabilities) {
    throw std::runtime_error(
        "root lacks one of the capabilities CHOWN, DAC_OVERRIDE, FOWNER, SETGID and SETUID");
  }
  checked(setgroups(0, nullptr), "leave root's groups");
  const uid_t user = reserve_one_of(setgid(unused_ids.first) == 0 ? unused_ids : dynamic_ids);
  checked(setresgid(user, user, user), "take another group id");
  checked(setresuid(0, user, 0), "take another user id");
  set_capabilities({needed_capabilities, needed_capabilities});
  umask(077);
  return user;
}

bool become_user(uid_t user) { return privileged(SYS_setresuid, user, user, user) == 0; }

}  // namespace judge::helper
