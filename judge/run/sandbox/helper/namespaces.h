#pragma once

namespace judge::helper {

// Returns in a new process, which is pid 1 of new user, pid, mount, network, IPC and UTS
// namespaces, and the user nobody in them. The calling process waits for it, and exits.
void enter_namespaces();

// Whether RLIMIT_NPROC counts those of one user namespace, and not all of a user's.
bool counts_tasks_by_namespace();

}  // namespace judge::helper
