#pragma once

#include <iosfwd>
#include <vector>

#include "judge/model/result.h"

namespace judge {

// A row for each result, in the form that spreadsheets open without questions.
void write_csv(std::ostream& out, const std::vector<Result>& results);

}  // namespace judge
