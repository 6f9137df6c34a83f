#pragma once

#include "judge/formats/common/format.h"

// The problems of library-checker.
namespace judge {

Format library_checker_format();

void load_library_checker(Problem& problem);

}  // namespace judge
