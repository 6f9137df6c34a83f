#pragma once

#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "judge/base/paths.h"

namespace judge {

// What no confined program may read. Links are resolved on both sides, as the kernel does.
// Any thread may call it.
class Secrets {
 public:
  // A file, or a folder of which a part may be readable, as a project's libraries are.
  void add(const fs::path& path);
  // A folder and all that is in it, apart from hidden folders such as .venv.
  void add_all_in(const fs::path& folder);

  // A UsageError if one of these paths, or of the system's, reaches a secret.
  void require_hidden_from(const std::vector<std::string>& readable = {}) const;

  // For root. If other users can open a secret, says so, and what to `chmod`. Otherwise empty.
  std::string exposure_to_others();

  // Those that lie in no other.
  std::vector<fs::path> outermost() const;

 private:
  std::string real_path_of(const std::string& path);

  mutable std::mutex mutex_;
  bool are_known_closed_ = false;
  std::set<std::string> paths_;  // Each with a "/" after it.
  std::set<fs::path> whole_folders_;
  // Resolving each of many tests' paths would take longer than running them.
  std::pair<std::string, std::string> last_folder_;  // As named, and as it really is.
};

// The same for one folder, and the system's paths alone.
void require_hidden(const fs::path& folder);

}  // namespace judge
