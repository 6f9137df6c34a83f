#pragma once

#include <sys/types.h>

#include <string>

#include "judge/run/sandbox/helper/settings.h"

// Work on trees of files that a program may have made, however deep and with whatever permissions.
namespace judge::helper {

// TMPDIR or /tmp, without links.
std::string temporary_folder();

void empty_folder(int folder);
void remove_tree(int folder, const std::string& name);

// Takes what it uses from `room`. One that is too deep or closed to be measured does not fit
// either.
bool fits(int folder, const std::string& name, Room& room, int depth = 0);

// Makes all below the folder that user's, to change or only to read.
void hand_over(int folder, uid_t user, bool may_write);

}  // namespace judge::helper
