#pragma once

#include <string_view>

namespace judge {

// Whether a file that starts so is a report of any kind that judge wrote, in any release.
bool is_own_report(std::string_view start);

}  // namespace judge
