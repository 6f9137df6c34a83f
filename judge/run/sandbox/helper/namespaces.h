#pragma once

namespace judge::helper {

// Returns in a new process, which is pid 1 of new user, pid, mount, network, IPC and UTS
// namespaces, and the user nobody in them. The calling process waits for it, and exits.
void enter_namespaces();

// Gives up all capabilities for good, for root without namespaces.
void drop_capabilities();

}  // namespace judge::helper
