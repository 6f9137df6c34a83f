#include "judge/run/sandbox/helper/scratch.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statfs.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "judge/run/sandbox/helper/folders.h"
#include "judge/run/sandbox/helper/jail.h"
#include "judge/run/sandbox/helper/system.h"

namespace judge::helper {
namespace {

constexpr const char* scratch_name = Jail::scratch + 1;  // Without its "/".

std::string make_private_folder(const Settings& settings) {
  std::string path = temporary_folder() + "/judge-scratch-XXXXXX";
  checked(mkdtemp(path.data()) != nullptr ? 0 : -1, "create a folder in TMPDIR, ",
          temporary_folder());
  if (!settings.has_own_user()) return path;
  // Our programs may pass through it, and no others.
  if (chmod(path.c_str(), S_IRWXU | S_IXGRP) != 0 ||
      chown(path.c_str(), 0, settings.own_user) != 0) {
    rmdir(path.c_str());
    checked(-1, "give another user a folder in ", temporary_folder());
  }
  return path;
}

}  // namespace

Scratch::Scratch(const Settings& settings)
    : settings_(settings),
      parent_path_(settings.has_namespaces() ? Jail::base : make_private_folder(settings)),
      path_((settings.has_namespaces() ? "" : parent_path_) + Jail::scratch),
      parent_(open_folder(AT_FDCWD, parent_path_)) {
  if (settings.has_own_user()) strays_.emplace(settings.own_user);
  open();
}

Scratch::~Scratch() {
  if (settings_.has_namespaces()) return;
  try {
    remove_tree(AT_FDCWD, parent_path_);
    remove_strays();
  } catch (const std::runtime_error& error) {
    std::fprintf(stderr, "judge: %s is left behind: %s\n", path_.c_str(), error.what());
  }
}

void Scratch::open() {
  mkdirat(parent_fd(), scratch_name, S_IRWXU);
  folder_ = open_folder(parent_fd(), scratch_name);
  checked(fstat(static_cast<int>(checked(folder_.get(), "open ", path_)), &when_new_), "read ",
          path_);
}

bool Scratch::reset(std::int64_t extra_bytes) {
  empty_folder(fd());
  if (std::exchange(extra_bytes_, extra_bytes) != extra_bytes && settings_.has_namespaces())
    Jail::resize_scratch(settings_.scratch_room(extra_bytes));
  // On a disk, an emptied folder keeps the size that its files gave it, for a later run to see.
  struct stat now {};
  if (settings_.has_namespaces() || (fstat(fd(), &now) == 0 && now.st_size == when_new_.st_size))
    return false;
  checked(rmdir(path_.c_str()), "remove ", path_);
  open();
  is_writable_ = true;
  return true;
}

void Scratch::admit(bool has_files, bool may_write) {
  if (has_files && settings_.has_own_user()) hand_over(fd(), settings_.own_user, may_write);
  if (std::exchange(is_writable_, may_write) == may_write) return;
  if (settings_.has_namespaces()) Jail::let_write_scratch(may_write);
  if (settings_.has_own_user()) {
    checked(privileged(SYS_fchmodat, parent_fd(), scratch_name, may_write ? 0700 : 0500),
            "protect ", path_);
  }
}

bool Scratch::is_overfull() {
  if (struct statfs space{}; settings_.has_namespaces())
    return fstatfs(fd(), &space) == 0 && (space.f_bfree == 0 || space.f_ffree == 0);
  Room room = settings_.scratch_room(extra_bytes_);
  for (const std::string& name : names_in(fd())) {
    if (!fits(fd(), name, room)) return true;
  }
  // A solution is stopped for having any stray, so only a tool's need measuring.
  if (!strays_ || !settings_.is_tool()) return false;
  return !std::ranges::all_of(strays_->find(), [&](const Strays::Entry& stray) {
    return fits(stray.folder, stray.name, room);
  });
}

void Scratch::remove_strays() {
  if (!strays_) return;
  for (const Strays::Entry& entry : strays_->find()) remove_tree(entry.folder, entry.name);
}

}  // namespace judge::helper
