#pragma once

#include <iosfwd>
#include <vector>

#include "judge/model/result.h"
#include "judge/scoring/submissions.h"

namespace judge {

// The JSON that the page's script reads. It has no "<", so it can stand in a script element.
void write_page_data(std::ostream& out, const std::vector<Result>& results,
                     const std::vector<IgnoredFile>& ignored, std::string_view notice);

}  // namespace judge
