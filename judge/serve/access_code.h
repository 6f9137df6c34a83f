#pragma once

#include <string>
#include <string_view>

namespace judge {

// 125 random bits, as five groups of five letters and digits.
std::string new_access_code();

// What a browser keeps in the place of the code. It is the same however the code is typed: in
// either letter case, with any spaces or hyphens, and with O for 0 or I and L for 1.
std::string token_of(std::string_view code);

}  // namespace judge
