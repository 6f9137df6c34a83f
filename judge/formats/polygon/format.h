#pragma once

#include "judge/formats/common/format.h"

// Packages from Polygon, full or standard.
namespace judge {

Format polygon_format();

void load_polygon(Problem& problem);

std::optional<DescribedContest> read_polygon_contest(const fs::path& folder);

}  // namespace judge
