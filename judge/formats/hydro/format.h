#pragma once

#include "judge/formats/common/format.h"

// Hydro's problems, or only their testdata/.
namespace judge {

Format hydro_format();

void load_hydro(Problem& problem);

}  // namespace judge
