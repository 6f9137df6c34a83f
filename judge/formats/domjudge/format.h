#pragma once

#include "judge/formats/common/format.h"

// DOMjudge's problem archives that have no problem.yaml. With one, they are Kattis packages.
namespace judge {

Format domjudge_format();

void load_domjudge(Problem& problem);

}  // namespace judge
