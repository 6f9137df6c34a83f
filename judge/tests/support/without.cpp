// without namespaces|landlock COMMAND…
// Runs the command with that kernel feature refused, as Docker or an old kernel would.

#include <sched.h>
#include <seccomp.h>
#include <unistd.h>

#include <cerrno>
#include <string_view>

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  if (std::string_view(argv[1]) == "landlock") {
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
  } else {
    const scmp_arg_cmp new_user{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER};
    seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1, &new_user);
  }
  if (seccomp_load(filter) != 0) return 2;
  execv(argv[2], argv + 2);
  return 2;
}
