#pragma once

#include "judge/formats/writing/target.h"

namespace judge {

// The formats of packages that judge writes, the default first.
const std::vector<Target>& package_targets();

}  // namespace judge
