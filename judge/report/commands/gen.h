#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/problem/testdata/prepare.h"
#include "judge/report/style.h"

namespace judge {

// `is_in_order` if the tests on disk are now as the lock says.
void write_generation(Terminal& terminal, const Prepared& prepared, bool is_in_order);
nlohmann::ordered_json generation_json(const Prepared& prepared, bool is_in_order);

}  // namespace judge
