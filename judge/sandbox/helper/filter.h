#pragma once

#include "judge/sandbox/helper/settings.h"

// The seccomp filters.
namespace judge::helper {

// Restricts the helper, and so all that it starts, to an allow-list of system calls.
void install_filter(const Settings& settings);

// Lets the calling process signal only itself. False if that failed.
bool install_signal_filter();

}  // namespace judge::helper
