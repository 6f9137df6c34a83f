#pragma once

#include "judge/formats/common/format.h"

// Tasks of the IOI's Task Preparation System.
namespace judge {

Format tps_format();

void load_tps(Problem& problem);

}  // namespace judge
