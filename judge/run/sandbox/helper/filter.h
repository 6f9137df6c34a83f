#pragma once

#include "judge/base/fd.h"
#include "judge/run/sandbox/helper/settings.h"

// The seccomp filters.
namespace judge::helper {

// Restricts the helper, and so all that it starts, to an allow-list of system calls. For solutions,
// returns the listener on which the calls for a ProcessGate arrive, if the kernel gives one.
Fd install_filter(const Settings& settings);

// Lets the calling process signal only itself. False if that failed.
bool install_signal_filter();

}  // namespace judge::helper
