#pragma once

#include <optional>

#include "judge/model/source.h"

namespace judge {

// A testlib validator with judge/problem/compose/testlib_adapter.h, so that it reports and
// composes. None for any other tool.
std::optional<Tool> with_testlib_adapter(Tool validator);

}  // namespace judge
