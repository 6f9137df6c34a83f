#pragma once

#include <sys/types.h>

namespace judge::helper {

// For root. Reserves a user and group id for as long as the helper lives, and makes it the helper's
// effective one, without which it could not read all of a program's /proc. Its real id stays
// root's, so programs cannot signal it, and it keeps the capabilities that it needs to clean up
// after them.
uid_t take_own_user();

// Makes a new process that user altogether, with no capabilities. False if that failed.
bool become_user(uid_t user);

}  // namespace judge::helper
