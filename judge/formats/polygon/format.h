#pragma once

#include "judge/formats/common/format.h"

// Packages from Polygon, full or standard.
namespace judge {

Format polygon_format();

void load_polygon(Problem& problem);

}  // namespace judge
