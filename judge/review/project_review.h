#pragma once

#include "judge/review/reviewer.h"

namespace judge {

// Reviews the problems of config.json, if the base or the head has one.
void review_project(Reviewer& reviewer);

}  // namespace judge
