#pragma once

#include "judge/model/suite.h"
#include "judge/verify/check.h"

namespace judge {

// Whether there are a statement and samples, and whether each translation can be filled in.
Check check_statement(Engine& engine, const Problem& problem, const Suite& suite);

}  // namespace judge
