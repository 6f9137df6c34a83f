#pragma once

#include "judge/base/paths.h"

namespace judge {

// Moves a problem from a project that has only that into another: its folders, and then its entry.
// After a failure the project is as it was. A folder that is there already must have the same
// files, as one has that an attempt left when it was killed.
void move_into_project(const fs::path& draft, const std::string& id, const fs::path& root);

}  // namespace judge
