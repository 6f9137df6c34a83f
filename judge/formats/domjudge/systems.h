#pragma once

#include "judge/formats/writing/target.h"

namespace judge {

// DOMjudge reads packages of Kattis's legacy format by rules of its own. These are the versions
// with scores, which came after 9.0, and those without.
std::vector<JudgingSystem> domjudge_systems();

}  // namespace judge
