#pragma once

#include <iosfwd>
#include <vector>

#include "judge/model/result.h"
#include "judge/scoring/submissions.h"

namespace judge {

// One page that needs no other file and no network. Any notice stands above the results.
void write_html(std::ostream& out, const std::vector<Result>& results,
                const std::vector<IgnoredFile>& ignored, std::string_view notice = "");

}  // namespace judge
