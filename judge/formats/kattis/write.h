#pragma once

#include "judge/formats/writing/target.h"

namespace judge {

Target kattis_target();
Target legacy_kattis_target();

}  // namespace judge
