#include "judge/run/sandbox/helper/jail.h"

#include <fcntl.h>
#include <sys/mount.h>
#include <sys/stat.h>

// For mount_attr, which glibc brings in only from 2.36 on. It must follow <sys/mount.h>.
#include <linux/mount.h>

#include <algorithm>
#include <array>
#include <climits>

#include "judge/run/sandbox/helper/system.h"
#include "judge/run/sandbox/system_paths.h"

namespace judge::helper {
namespace {

std::string inside(const std::string& path) { return Jail::root + path; }

void mount_new(const char* type, const std::string& path, unsigned long flags,
               const std::string& options) {
  mkdir(inside(path).c_str(), 0755);
  checked(mount(type, inside(path).c_str(), type, flags | MS_NOSUID | MS_NODEV, options.c_str()),
          "mount a ", type);
}

std::string size_options(Room room) {
  return "size=" + std::to_string(room.bytes) + ",nr_inodes=" + std::to_string(room.files);
}

void make_parents(const std::string& path) {
  for (auto slash = path.find('/', 1); slash != std::string::npos;
       slash = path.find('/', slash + 1)) {
    mkdir(inside(path.substr(0, slash)).c_str(), 0755);
  }
}

void make_link(const char* target, const std::string& path) {
  make_parents(path);
  checked(symlink(target, inside(path).c_str()), "link ", path);
}

// Returns false if there was nothing to do: the path is missing, or can be seen already.
bool bind_read_only(const std::string& path) {
  const std::string target = inside(path);
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || access(target.c_str(), F_OK) == 0) return false;
  make_parents(path);
  if (S_ISDIR(status.st_mode)) {
    mkdir(target.c_str(), 0755);
  } else {
    const Fd placeholder(open(target.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0644));
  }
  checked(privileged(SYS_mount, path.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC), "bind ",
          path);
  mount_attr read_only{};
  read_only.attr_set = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID;
  checked(privileged(SYS_mount_setattr, AT_FDCWD, target.c_str(), AT_RECURSIVE, &read_only,
                     sizeof read_only),
          "protect ", path);
  return true;
}

void unbind(std::string path) {
  checked(privileged(SYS_umount2, inside(path).c_str(), MNT_DETACH), "unbind ", path);
  while (!path.empty() && remove(inside(path).c_str()) == 0) path.resize(path.rfind('/'));
}

// Such as /lib, a link to usr/lib. Relative links below it only work if it stays a link.
bool copy_top_level_link(const std::string& path) {
  std::array<char, PATH_MAX> target{};
  if (path.rfind('/') != 0 || readlink(path.c_str(), target.data(), target.size() - 1) < 0)
    return false;
  make_link(target.data(), path);
  return true;
}

}  // namespace

Jail::Jail(const Settings& settings) {
  checked(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make mounts private");
  mount_new("tmpfs", "", 0, "mode=755,size=1m");
  // Runtimes find their own files through /proc/self/exe. Landlock lets nothing there be opened.
  mount_new("proc", "/proc", MS_RDONLY | MS_NOEXEC, "subset=pid");
  mount_new("tmpfs", scratch, 0, "mode=700," + size_options(settings.scratch_room(0)));
  for (const char* path : system_paths) {
    if (!copy_top_level_link(path)) bind_read_only(path);
  }
  bind_read_only("/dev/null");
  make_link("/proc/self/fd", "/dev/fd");
  make_link("/proc/self/fd/0", "/dev/stdin");
  make_link("/proc/self/fd/1", "/dev/stdout");
  make_link("/proc/self/fd/2", "/dev/stderr");
}

void Jail::resize_scratch(Room room) {
  checked(privileged(SYS_mount, nullptr, inside(scratch).c_str(), nullptr,
                     MS_REMOUNT | MS_NOSUID | MS_NODEV, size_options(room).c_str()),
          "resize the scratch folder");
}

void Jail::show_only(const std::vector<std::string>& paths) {
  for (; !shown_.empty(); shown_.pop_back()) unbind(shown_.back());
  std::vector<std::string> parents_first = paths;
  std::sort(parents_first.begin(), parents_first.end());
  for (const std::string& path : parents_first) {
    if (bind_read_only(path)) shown_.push_back(path);
  }
}

}  // namespace judge::helper
