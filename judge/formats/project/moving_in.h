#pragma once

#include "judge/base/paths.h"

namespace judge {

// Moves a problem's folders from a draft into a project, and then writes the project's config.json.
// After a failure the project is as it was. A folder that is there already must have the same
// files, as one has that an attempt left when it was killed.
void move_into_project(const fs::path& draft, const std::string& id, const fs::path& root,
                       const std::string& config);

}  // namespace judge
