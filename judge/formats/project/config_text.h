#pragma once

#include <string>
#include <string_view>

// Edits to a valid config.json that leave every other byte of it as it was.
namespace judge {

// `entry` is the problem's JSON object.
std::string with_problem(std::string_view config, const std::string& id, std::string_view entry);

// For one that has no contest yet.
std::string with_contest(std::string_view config, std::string_view contest);

}  // namespace judge
