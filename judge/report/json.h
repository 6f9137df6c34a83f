#pragma once

#include <iosfwd>
#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "judge/model/result.h"

namespace judge {

// {"format": 1, "results": […]}, followed by the fields of `extra_fields` (an object, or null).
void write_json(std::ostream& out, const std::vector<Result>& results,
                const nlohmann::ordered_json& extra_fields);

}  // namespace judge
