#include "judge/run/sandbox/helper/namespaces.h"

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/utsname.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdio>

#include "judge/run/sandbox/helper/system.h"

namespace judge::helper {
namespace {

constexpr unsigned nobody = 65534;

// A map that keeps every id that we have as it is; empty if nobody is not among them.
std::string identity_map(const char* own_map_file) {
  const std::string own = read_small_file(AT_FDCWD, own_map_file);
  std::string map;
  bool has_nobody = false;
  unsigned long first = 0;
  unsigned long count = 0;
  int length = 0;
  for (const char* at = own.c_str(); sscanf(at, "%lu %*u %lu%n", &first, &count, &length) == 2;
       at += length) {
    map += std::to_string(first) + " " + std::to_string(first) + " " + std::to_string(count) + "\n";
    has_nobody |= first <= nobody && nobody - first < count;
  }
  return has_nobody ? map : "";
}

void write_to_process(pid_t process, const char* name, const std::string& text) {
  const std::string path = "/proc/" + std::to_string(process) + "/" + name;
  const Fd file(static_cast<int>(checked(open(path.c_str(), O_WRONLY | O_CLOEXEC), "open ", name)));
  checked(write(file.get(), text.data(), text.size()), "write the namespace's ", name);
}

// The limit on processes does not bind root, so root becomes nobody. It keeps the right to open
// the files that it could open before; the jail decides which those are.
void become_nobody() {
  checked(prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP, 0, 0, 0), "keep capabilities");
  setgroups(0, nullptr);
  checked(setresgid(nobody, nobody, nobody), "become the group nobody");
  checked(setresuid(nobody, nobody, nobody), "become the user nobody");
  Capabilities capabilities = own_capabilities();
  capabilities.inheritable = 1U << CAP_DAC_OVERRIDE;
  set_capabilities(capabilities);
  checked(prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_DAC_OVERRIDE, 0, 0),
          "pass on a capability");
}

}  // namespace

void enter_namespaces() {
  const bool must_not_be_root = geteuid() == 0 && counts_tasks_by_namespace();
  const std::string all_users = must_not_be_root ? identity_map("/proc/self/uid_map") : "";
  const std::string all_groups = must_not_be_root ? identity_map("/proc/self/gid_map") : "";
  const bool is_real_root = !all_users.empty() && !all_groups.empty();
  const auto as_nobody = [](unsigned id) {
    return std::to_string(nobody) + " " + std::to_string(id) + " 1";
  };

  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "create a pipe");
  const Fd maps_are_written(ends[0]);
  Fd announce_maps(ends[1]);

  constexpr long flags = CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWIPC |
                         CLONE_NEWUTS | SIGCHLD;
  const auto inner =
      static_cast<pid_t>(checked(syscall(SYS_clone, flags, 0, 0, 0, 0), "create namespaces"));
  char byte = 0;
  if (inner != 0) {
    if (!is_real_root) write_to_process(inner, "setgroups", "deny");
    write_to_process(inner, "uid_map", is_real_root ? all_users : as_nobody(geteuid()));
    write_to_process(inner, "gid_map", is_real_root ? all_groups : as_nobody(getegid()));
    checked(write(announce_maps.get(), &byte, 1), "wake the sandbox");
    close(STDIN_FILENO);
    TEMP_FAILURE_RETRY(waitpid(inner, nullptr, 0));
    _exit(0);
  }
  announce_maps.close();
  if (TEMP_FAILURE_RETRY(read(maps_are_written.get(), &byte, 1)) != 1) _exit(1);
  if (is_real_root) become_nobody();
  prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
  checked(sethostname("judge", 5), "use the new namespaces");
}

bool counts_tasks_by_namespace() {
  utsname system{};
  std::pair<int, int> version;
  uname(&system);
  return sscanf(system.release, "%d.%d", &version.first, &version.second) == 2 &&
         version >= std::pair(5, 14);
}

}  // namespace judge::helper
