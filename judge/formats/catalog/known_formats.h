#pragma once

#include "judge/formats/common/format.h"

namespace judge {

// Of two whose signs fit a folder equally well, the first reads it.
const std::vector<Format>& known_formats();

}  // namespace judge
