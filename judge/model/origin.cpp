#include "judge/model/origin.h"

#include <algorithm>
#include <array>

namespace judge {

bool Origin::may_reach(const fs::path& real) const {
  // An imported problem is still a stranger's, so it keeps to its own folders, unless it has
  // been given a boundary.
  if (workspace && !is_trusted && boundary.empty()) {
    return std::ranges::any_of(
        std::array{"generators", "checkers", "solutions"}, [&](const char* part) {
          return is_within(real, root / part / workspace->folder.filename()) ||
                 (real.parent_path() == root / part && real.extension() == ".h");
        });
  }
  if (is_within(real, root)) return is_trusted || !is_within(real, root / ".git");
  // What is hidden in a contest's folder, such as .git, is its owner's.
  return !boundary.empty() && is_within(real, boundary) &&
         ("/" + real.lexically_relative(boundary).native()).find("/.") == std::string::npos;
}

}  // namespace judge
