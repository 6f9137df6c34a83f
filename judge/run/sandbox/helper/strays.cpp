#include "judge/run/sandbox/helper/strays.h"
#include "judge/base/file_stamp.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <set>

#include "judge/run/sandbox/helper/folders.h"
#include "judge/run/sandbox/helper/system.h"

namespace judge::helper {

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
    const FileStamp stamp = FileStamp::from(status);
    if (stamp.changed_ns == folder.clean_ns) continue;
    folder.clean_ns = stamp.is_settled() ? stamp.changed_ns : -1;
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
