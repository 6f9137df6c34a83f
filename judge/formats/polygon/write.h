#pragma once

#include "judge/formats/writing/target.h"

namespace judge {

Target polygon_target();

}  // namespace judge
