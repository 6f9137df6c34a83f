#pragma once

#include "judge/formats/writing/target.h"

namespace judge {

Target domjudge_target();

}  // namespace judge
