#pragma once

#include "judge/formats/writing/target.h"

namespace judge {

Target cms_target();

}  // namespace judge
