#pragma once

#include <iosfwd>
#include <vector>

#include "judge/model/result.h"

namespace judge {

// JUnit XML: a suite for each submission, and a case for each test.
void write_junit(std::ostream& out, const std::vector<Result>& results);

}  // namespace judge
