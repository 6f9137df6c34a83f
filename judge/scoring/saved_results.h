#pragma once

#include <vector>

#include "judge/base/files.h"
#include "judge/model/changes.h"

namespace judge {

// Reads what `--json` printed, one result at a time, so the file may be larger than the memory.
// Anything else is a UsageError.
std::vector<Mark> read_marks(const fs::path& file);

}  // namespace judge
