#pragma once

#include "judge/formats/common/format.h"

// DOMjudge's problems: Kattis packages with a domjudge-problem.ini, which need no problem.yaml.
namespace judge {

Format domjudge_format();

void load_domjudge(Problem& problem);

}  // namespace judge
