#include "judge/run/sandbox/other_users.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/syscall.h>

#include <functional>
#include <future>

#include "judge/base/error.h"
#include "judge/base/text.h"

namespace judge {
namespace {

bool can_open(const fs::path& path, int flags) {
  const Fd file(open(path.c_str(), flags | O_CLOEXEC));
  if (!file && errno != EACCES && errno != ENOENT && errno != ENOTDIR)
    throw_errno("tell whether other users can open " + shown(path));
  return static_cast<bool>(file);
}

bool can_read(const fs::path& path) { return can_open(path, O_RDONLY | O_NONBLOCK); }
bool can_enter(const fs::path& folder) { return can_open(folder / ".", O_PATH); }

[[noreturn]] void refuse_closed(const fs::path& path, const std::string& remedy) {
  throw ToolError(fmt::format("programs run as other users here, who cannot read {}. {}",
                              path.native(), remedy));
}

// Calls it on a thread that is a user with no files and no groups.
void as_other_user(const std::function<void()>& action) {
  std::async(std::launch::async, [&] {
    constexpr uid_t reserved_id = 65533;
    // Unlike the C library's functions, these calls change one thread alone.
    if (syscall(SYS_setgroups, 0, nullptr) != 0 ||
        syscall(SYS_setresgid, reserved_id, reserved_id, reserved_id) != 0 ||
        syscall(SYS_setresuid, reserved_id, reserved_id, reserved_id) != 0)
      throw_errno("act as another user");
    action();
  }).get();
}

void require_open(const fs::path& path, bool is_folder, const fs::path& top) {
  if (!can_read(path) || (is_folder && !can_enter(path)))
    refuse_closed(path, fmt::format("Run `chmod -R o+rX {}`", shell_quoted(top.native())));
}

}  // namespace

std::vector<fs::path> open_to_others(std::vector<fs::path> paths) {
  as_other_user([&] {
    std::erase_if(paths, [](const fs::path& path) { return !can_read(path) && !can_enter(path); });
  });
  return paths;
}

std::optional<fs::path> barrier_to_others(const fs::path& folder) {
  const fs::path real = fs::canonical(folder);
  std::optional<fs::path> barrier;
  as_other_user([&] {
    for (fs::path above; const fs::path& name : real) {
      if (!barrier && !can_enter(above /= name)) barrier = above;
    }
  });
  return barrier;
}

void require_all_open_to_others(const fs::path& path) {
  require_open_to_others(path);
  if (!fs::is_directory(path)) return;
  as_other_user([&] {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
      const fs::file_type type = entry.symlink_status().type();
      if (type == fs::file_type::regular || type == fs::file_type::directory)
        require_open(entry, type == fs::file_type::directory, path);
    }
  });
}

void require_open_to_others(const fs::path& path) {
  if (!fs::exists(path)) return;
  for (const fs::path& named : {path, fs::canonical(path)}) {
    if (const auto barrier = barrier_to_others(named.parent_path())) {
      refuse_closed(path,
                    fmt::format("Use a copy outside {0}, such as the system's. If {0} hides no "
                                "problem and no submission, `chmod o+x {0}` will do too",
                                shell_quoted(barrier->native())));
    }
  }
  const bool is_folder = fs::is_directory(path);
  as_other_user([&] { require_open(path, is_folder, path); });
}

}  // namespace judge
