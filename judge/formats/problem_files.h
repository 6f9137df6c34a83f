#pragma once

#include "judge/formats/problem_config.h"
#include "judge/model/language.h"

namespace judge {

// Completes a problem from its folders: tests, recipes, validator and solutions.
Problem find_problem_files(const ProblemConfig& config, const Languages& languages);

}  // namespace judge
