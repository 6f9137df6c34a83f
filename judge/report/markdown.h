#pragma once

#include <iosfwd>
#include <vector>

#include "judge/model/result.h"
#include "judge/scoring/submissions.h"

namespace judge {

// Any text as code in a table's cell, shortened if it is long.
std::string code_cell(std::string_view name);

// A summary for a pull request or a CI job. It always fits into one GitHub comment, and says what
// it left out to do so.
void write_markdown(std::ostream& out, const std::vector<Result>& results,
                    const std::vector<IgnoredFile>& ignored);

}  // namespace judge
