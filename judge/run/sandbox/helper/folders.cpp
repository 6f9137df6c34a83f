#include "judge/run/sandbox/helper/folders.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>

#include "judge/run/sandbox/helper/system.h"

namespace judge::helper {
namespace {

bool remove_entry(int folder, const std::string& name) {
  return unlinkat(folder, name.c_str(), 0) == 0 ||
         unlinkat(folder, name.c_str(), AT_REMOVEDIR) == 0;
}

void unlock_folder(int parent, const std::string& name) {
  privileged(SYS_fchmodat, parent, name.c_str(), S_IRWXU);
}

// Subfolders are moved up to `top` rather than entered, so that any depth needs one descriptor.
void dissolve_folder(int top, const std::string& name) {
  static std::uint64_t moved = 0;
  unlock_folder(top, name);
  const Fd folder = open_folder(top, name);
  for (const std::string& entry : names_in(folder.get())) {
    if (remove_entry(folder.get(), entry)) continue;
    unlock_folder(folder.get(), entry);
    long result = 0;
    do {
      result = renameat(folder.get(), entry.c_str(), top, std::to_string(++moved).c_str());
    } while (result != 0 && (errno == EEXIST || errno == ENOTEMPTY || errno == ENOTDIR));
    checked(result, "empty the scratch folder");
  }
  checked(unlinkat(top, name.c_str(), AT_REMOVEDIR), "empty the scratch folder");
}

}  // namespace

std::string temporary_folder() {
  const char* const variable = std::getenv("TMPDIR");
  const char* const path = variable != nullptr && variable[0] == '/' ? variable : "/tmp";
  std::array<char, PATH_MAX> real{};
  return realpath(path, real.data()) != nullptr ? real.data() : path;
}

void empty_folder(int folder) {
  for (auto names = names_in(folder); !names.empty(); names = names_in(folder)) {
    for (const std::string& name : names) {
      if (!remove_entry(folder, name)) dissolve_folder(folder, name);
    }
  }
}

void remove_tree(int folder, const std::string& name) {
  if (remove_entry(folder, name) || errno == ENOENT) return;
  unlock_folder(folder, name);
  empty_folder(open_folder(folder, name).get());
  checked(unlinkat(folder, name.c_str(), AT_REMOVEDIR), "remove ", name);
}

bool fits(int folder, const std::string& name, Room& room, int depth) {
  constexpr int max_depth = 64;
  struct stat status {};
  if (fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) return errno != EACCES;
  room.bytes -= status.st_blocks * 512;
  if (room.bytes < 0 || --room.files < 0 || depth > max_depth) return false;
  if (!S_ISDIR(status.st_mode)) return true;
  const Fd below = open_folder(folder, name);
  if (!below) return errno != EACCES;
  for (const std::string& entry : names_in(below.get())) {
    if (!fits(below.get(), entry, room, depth + 1)) return false;
  }
  return true;
}

void hand_over(int folder, uid_t user, bool may_write) {
  for (const std::string& name : names_in(folder)) {
    struct stat status {};
    checked(fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW), "read ", name);
    checked(privileged(SYS_fchownat, folder, name.c_str(), user, user, AT_SYMLINK_NOFOLLOW),
            "hand over ", name);
    if (S_ISDIR(status.st_mode)) hand_over(open_folder(folder, name).get(), user, may_write);
    if (!may_write && !S_ISLNK(status.st_mode))
      checked(privileged(SYS_fchmodat, folder, name.c_str(), status.st_mode & 0555), "protect ",
              name);
  }
}

}  // namespace judge::helper
