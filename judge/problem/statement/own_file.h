#pragma once

#include "judge/model/problem.h"

namespace judge {

// Whether contestants may be shown that file: one that lies, with all links followed, in the
// package, or in a project's testdata/<id>.
bool is_own_file(const Problem& problem, const fs::path& file);

// Gives the path of such a file back. Any other is a UsageError.
fs::path own_file(const Problem& problem, const fs::path& file);

}  // namespace judge
