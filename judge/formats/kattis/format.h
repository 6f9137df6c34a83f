#pragma once

#include "judge/formats/common/format.h"

// Kattis / ICPC problem packages: legacy, 2023-07-draft and 2025-09.
namespace judge {

Format kattis_format();

void load_kattis(Problem& problem);

}  // namespace judge
