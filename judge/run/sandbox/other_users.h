#pragma once

#include <optional>
#include <vector>

#include "judge/base/paths.h"

// For root, at the level where only a user id confines programs: what such a user can open. This is
// tried, since permission bits do not bind on every file system.
namespace judge {

// Those of the files that they can read, and of the folders that they can list or enter.
std::vector<fs::path> open_to_others(std::vector<fs::path> paths);

// A ToolError, with the `chmod` that would help, unless other users can read it or it is missing.
void require_open_to_others(const fs::path& path);

// The same for all that is in it too, which takes longer.
void require_all_open_to_others(const fs::path& path);

// The first folder on the way into this one that other users cannot enter.
std::optional<fs::path> barrier_to_others(const fs::path& folder);

}  // namespace judge
