#include "judge/run/sandbox/helper/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>

#include <algorithm>

#include "judge/run/sandbox/helper/system.h"
#include "judge/run/sandbox/system_paths.h"

namespace judge::helper {
namespace {

// The kernel's headers may be older than the kernel, so what later versions added is spelled out.
constexpr std::uint64_t refer = 1ULL << 13;          // Version 2.
constexpr std::uint64_t truncate_file = 1ULL << 14;  // Version 3.
constexpr std::uint64_t sockets_and_signals = 0b11;  // Version 6.

struct RulesetAttributes {
  std::uint64_t handled_access_fs;
  std::uint64_t handled_access_net;
  std::uint64_t scoped;
};

constexpr std::uint64_t reading =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t writing = LANDLOCK_ACCESS_FS_WRITE_FILE | truncate_file;

// No links, pipes or devices: the judge reads the scratch folder, and must find plain files there.
constexpr std::uint64_t arranging = LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_DIR |
                                    LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                                    refer;

std::uint64_t rights_known_to(int version) {
  return (refer - 1) | (version >= 2 ? refer : 0) | (version >= 3 ? truncate_file : 0);
}

void grant(const Fd& rules, int target, std::uint64_t rights) {
  struct stat status {};
  if (fstat(target, &status) != 0) return;  // Not on this machine.
  if (!S_ISDIR(status.st_mode)) rights &= ~LANDLOCK_ACCESS_FS_READ_DIR;
  const landlock_path_beneath_attr rule{rights, target};
  checked(privileged(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule),
          "add a Landlock rule");
}

void grant(const Fd& rules, const char* path, std::uint64_t rights) {
  grant(rules, Fd(open(path, O_PATH | O_CLOEXEC)).get(), rights);
}

}  // namespace

int kernel_landlock_version() {
  return static_cast<int>(
      checked(syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION),
              "use Landlock"));
}

Fd make_landlock_rules(int version, const std::vector<std::string>& readable, int scratch,
                       bool may_write) {
  const std::uint64_t known = rights_known_to(version);
  const RulesetAttributes attributes{known, 0, version >= 6 ? sockets_and_signals : 0};
  Fd rules(static_cast<int>(
      checked(privileged(SYS_landlock_create_ruleset, &attributes, sizeof attributes),
              "create Landlock rules")));
  for (const char* path : system_paths) grant(rules, path, reading);
  for (const std::string& path : readable) {
    if (!is_of_own_process(path)) grant(rules, path.c_str(), reading);
  }
  grant(rules, "/dev/null", (reading | writing) & known);
  grant(rules, scratch, (may_write ? reading | writing | arranging : reading) & known);
  return rules;
}

bool grant_own_process_files(int rules, const std::vector<std::string>& readable) {
  return std::ranges::all_of(readable, [&](const std::string& path) {
    if (!is_of_own_process(path)) return true;
    const Fd file(open(path.c_str(), O_PATH | O_CLOEXEC));
    const landlock_path_beneath_attr rule{LANDLOCK_ACCESS_FS_READ_FILE, file.get()};
    return privileged(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule) == 0;
  });
}

}  // namespace judge::helper
