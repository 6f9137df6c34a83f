#pragma once

#include "judge/model/scoring.h"
#include "judge/model/suite.h"
#include "judge/run/engine/engine.h"

namespace judge {

// Builds the suite's group grader, a program that reads a line such as
// "AC 5" for each member, and prints one for the group. Its failure is a ToolError. The function
// brings jobs to the engine's executor, and is empty if the suite has no such program.
GroupGrader group_grader_of(Engine& engine, const Suite& suite);

}  // namespace judge
