#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/base/fd.h"

// SHA-256, as 64 hexadecimal digits.
namespace judge {

std::string sha256(std::string_view bytes);
std::string sha256(const Fd& file);

// One hash for several parts. ("ab", "c") and ("a", "bc") differ.
std::string key_of(const std::vector<std::string>& parts);

}  // namespace judge
