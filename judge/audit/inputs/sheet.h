#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

// Any input as lines of tokens. It is split at single spaces, so that joining it loses nothing.
using SheetLine = std::vector<std::string>;
using Sheet = std::vector<SheetLine>;

struct Place {
  std::size_t line = 0;
  std::size_t column = 0;
};

Sheet sheet_of(std::string_view text);
std::string text_of(const Sheet& sheet);

// The value of a token that is a 64-bit integer, written in the one plain way.
std::optional<std::int64_t> integer_in(std::string_view token);

// Where the integers are, in reading order.
std::vector<Place> integer_places(const Sheet& sheet);

}  // namespace judge
