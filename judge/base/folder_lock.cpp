#include "judge/base/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"

namespace judge {

FolderLock::FolderLock(const fs::path& folder, Progress& progress)
    : folder_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (!folder_) throw_errno("open " + shown(folder));
  // A file system without locks fails with another error; there we go on unlocked.
  const auto is_taken = [&] {
    return flock(folder_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  };
  if (is_taken()) progress.inform("waiting for another judge to finish with " + shown(folder));
  while (is_taken()) pause_for(std::chrono::milliseconds(20));
}

}  // namespace judge
