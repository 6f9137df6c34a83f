#pragma once

#include "judge/model/problem.h"

namespace judge {

// Reports the files that a setter meant a project's problem to use, and that it does not. Its
// tests, tools and recipes must have been read.
void report_stray_files(Problem& problem, const fs::path& recipes_file);

}  // namespace judge
