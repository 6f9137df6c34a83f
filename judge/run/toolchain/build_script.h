#pragma once

#include "judge/base/paths.h"
#include "judge/model/language.h"

namespace judge {

// The language of a folder that has its own `build` or `run` script.
Language script_language_entry();

// In the sandbox, no program can make a link or change a file's mode. This puts commands into the
// build's folder that stand in for `ln`, `chmod` and the compilers, and get the same effect by
// copying.
void stage_build_commands(const fs::path& folder);

}  // namespace judge
