#pragma once

#include "judge/formats/writing/target.h"

namespace judge {

// It writes a project that has only this problem, for `move_into_project`.
Target project_target();

}  // namespace judge
