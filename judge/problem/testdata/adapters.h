#pragma once

#include <optional>

#include "judge/model/source.h"

namespace judge {

// A validator that is written with testlib.h, Kodsport's validator.h or BAPCtools' validation.h,
// with its adapter from judge/problem/compose/, so that it reports and composes. None for any other
// tool.
std::optional<Tool> with_adapter(Tool validator);

}  // namespace judge
