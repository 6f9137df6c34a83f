#pragma once

#include <string>
#include <string_view>

#include "judge/run/sandbox/command.h"

namespace judge {

// Who was waiting for whom when an interactive run failed, or who ended first. `solution` is how
// the solution ended, and `conversation` is as in FailureExcerpts.
std::string describe_ending(std::string_view conversation, Termination solution,
                            bool interactor_ended_first);

}  // namespace judge
