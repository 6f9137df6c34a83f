#pragma once

#include <string>

#include "judge/model/source.h"

namespace judge {

// One of the source's C or C++ units, with its local headers in the place of their #include lines,
// so that it compiles anywhere on its own.
std::string with_headers_inlined(const Source& source, const std::string& unit);

}  // namespace judge
