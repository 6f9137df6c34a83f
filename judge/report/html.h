#pragma once

#include <iosfwd>
#include <vector>

#include "judge/model/result.h"

namespace judge {

// One page that needs no other file and no network.
void write_html(std::ostream& out, const std::vector<Result>& results);

}  // namespace judge
