#include "judge/run/sandbox/helper/scratch.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "judge/run/sandbox/helper/jail.h"
#include "judge/run/sandbox/helper/system.h"

namespace judge::helper {
namespace {

std::string make_temporary_folder() {
  const char* const variable = std::getenv("TMPDIR");
  const std::string parent = variable != nullptr && variable[0] == '/' ? variable : "/tmp";
  std::string path = parent + "/judge-scratch-XXXXXX";
  checked(mkdtemp(path.data()) != nullptr ? 0 : -1, "create a folder in ", parent);
  return path;
}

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

// A folder that is too deep or closed to be measured does not fit either.
bool fits(int folder, Room& room, int depth) {
  constexpr int max_depth = 64;
  for (const std::string& name : names_in(folder)) {
    struct stat status {};
    if (fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) {
      if (errno == EACCES) return false;
      continue;
    }
    room.bytes -= status.st_blocks * 512;
    if (room.bytes < 0 || --room.files < 0 || depth > max_depth) return false;
    if (!S_ISDIR(status.st_mode)) continue;
    const Fd below = open_folder(folder, name);
    if (below ? !fits(below.get(), room, depth + 1) : errno == EACCES) return false;
  }
  return true;
}

}  // namespace

Scratch::Scratch(const Settings& settings)
    : settings_(settings),
      parent_path_(settings.has_namespaces() ? Jail::root : make_temporary_folder()),
      path_((settings.has_namespaces() ? "" : parent_path_) + Jail::scratch),
      parent_(open_folder(AT_FDCWD, parent_path_)) {
  open();
}

Scratch::~Scratch() {
  if (settings_.has_namespaces()) return;
  try {
    empty();
    rmdir(path_.c_str());
    rmdir(parent_path_.c_str());
  } catch (const std::runtime_error& error) {
    std::fprintf(stderr, "judge: %s is left behind: %s\n", path_.c_str(), error.what());
  }
}

void Scratch::open() {
  const std::string path = parent_path_ + Jail::scratch;
  mkdir(path.c_str(), S_IRWXU);
  folder_ = open_folder(AT_FDCWD, path);
  checked(fstat(static_cast<int>(checked(folder_.get(), "open ", path)), &when_new_), "read ",
          path);
}

bool Scratch::reset(std::int64_t extra_bytes) {
  empty();
  if (std::exchange(extra_bytes_, extra_bytes) != extra_bytes && settings_.has_namespaces())
    Jail::resize_scratch(settings_.scratch_room(extra_bytes));
  // On a disk, an emptied folder keeps the size that its files gave it, for a later run to see.
  struct stat now {};
  if (settings_.has_namespaces() || (fstat(fd(), &now) == 0 && now.st_size == when_new_.st_size))
    return false;
  checked(rmdir(path_.c_str()), "remove ", path_);
  open();
  return true;
}

void Scratch::empty() const {
  for (auto names = names_in(fd()); !names.empty(); names = names_in(fd())) {
    for (const std::string& name : names) {
      if (!remove_entry(fd(), name)) dissolve_folder(fd(), name);
    }
  }
}

bool Scratch::is_overfull() const {
  Room room = settings_.scratch_room(extra_bytes_);
  return !settings_.has_namespaces() && !fits(fd(), room, 0);
}

}  // namespace judge::helper
