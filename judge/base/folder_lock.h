#pragma once

#include "judge/base/files.h"
#include "judge/base/progress.h"

namespace judge {

// Keeps other judges from changing a folder while this lives. It leaves no file behind, and the
// kernel releases it however the process ends.
class FolderLock {
 public:
  // Waits for the folder, and tells `progress` if it has to.
  FolderLock(const fs::path& folder, Progress& progress);

 private:
  Fd folder_;
};

}  // namespace judge
