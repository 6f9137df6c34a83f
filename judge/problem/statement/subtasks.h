#pragma once

#include "judge/model/problem.h"
#include "judge/model/suite.h"
#include "judge/problem/statement/element.h"
#include "judge/problem/statement/faults.h"
#include "judge/problem/statement/words.h"

namespace judge {

// The groups that give points.
std::vector<const Group*> subtasks_of(const Problem& problem);

// A row for each, with its points and its conditions.
Element subtask_table(const Problem& problem, const Suite& suite, const StatementWords& words,
                      StatementFaults& faults);

}  // namespace judge
