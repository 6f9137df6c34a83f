#pragma once

#include <set>
#include <string>
#include <vector>

#include "judge/base/paths.h"

namespace judge {

// What no confined program may read. Links are resolved on both sides, as the kernel does.
class Secrets {
 public:
  // A file, or a folder of which a part may be readable, as a project's libraries are.
  void add(const fs::path& path);
  // A folder and all that is in it, apart from hidden folders such as .venv.
  void add_all_in(const fs::path& folder);

  // A UsageError if one of these paths, or of the system's, reaches a secret.
  void require_hidden_from(const std::vector<std::string>& readable = {}) const;

 private:
  std::string real_path_of(const std::string& path);

  std::set<std::string> paths_;
  std::set<fs::path> whole_folders_;
  // Resolving each of many tests' paths would take longer than running them.
  std::pair<std::string, std::string> last_folder_;  // As named, and as it really is.
};

// The same for one folder, and the system's paths alone.
void require_hidden(const fs::path& folder);

}  // namespace judge
