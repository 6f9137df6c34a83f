#include "judge/run/sandbox/helper/strays.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <ctime>
#include <set>

#include "judge/run/sandbox/helper/folders.h"
#include "judge/run/sandbox/helper/system.h"

namespace judge::helper {
namespace {

constexpr std::int64_t second_ns = 1'000'000'000;

std::int64_t nanoseconds(timespec time) { return time.tv_sec * second_ns + time.tv_nsec; }

// File times tick coarsely: until the next tick, a second change could leave the same one.
bool is_settled(timespec changed) {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return nanoseconds(now) - nanoseconds(changed) >
         (changed.tv_nsec == 0 ? 2 * second_ns : second_ns / 50);
}

}  // namespace

Strays::Strays(uid_t user) : user_(user) {
  std::set<std::pair<dev_t, ino_t>> known;
  for (const std::string& path : std::vector<std::string>{temporary_folder(), "/tmp", "/var/tmp",
                                                          "/dev/shm", "/dev/mqueue", "/run/lock"}) {
    Fd folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    struct stat status {};
    if (fstat(folder.get(), &status) == 0 && known.emplace(status.st_dev, status.st_ino).second)
      folders_.push_back({std::move(folder)});
  }
}

std::vector<Strays::Entry> Strays::find() {
  std::vector<Entry> found;
  for (Folder& folder : folders_) {
    struct stat status {};
    checked(fstat(folder.fd.get(), &status), "read a temporary folder");
    if (nanoseconds(status.st_ctim) == folder.clean_ns) continue;
    folder.clean_ns = is_settled(status.st_ctim) ? nanoseconds(status.st_ctim) : -1;
    for (const std::string& name : names_in(folder.fd.get())) {
      if (fstatat(folder.fd.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0 ||
          status.st_uid != user_)
        continue;
      found.push_back({folder.fd.get(), name});
      folder.clean_ns = -1;
    }
  }
  return found;
}

}  // namespace judge::helper
