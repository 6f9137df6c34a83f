#pragma once

#include <string>
#include <vector>

#include "judge/base/fd.h"

namespace judge::helper {

// The version that this kernel has. Throws if it has none.
int kernel_landlock_version();

// Rules under which a program can read the system's paths, `readable` and `scratch`, write to
// /dev/null and, if it `may_write`, in `scratch`, and open nothing else.
Fd make_landlock_rules(int version, const std::vector<std::string>& readable, int scratch,
                       bool may_write);

// Adds those of `readable` that are the calling process's own, after which the rules suit no other
// process. Returns whether it could.
bool grant_own_process_files(int rules, const std::vector<std::string>& readable);

}  // namespace judge::helper
