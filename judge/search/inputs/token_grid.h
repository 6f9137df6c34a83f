#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

// Any input as lines of tokens. It is split at single spaces, so that joining it loses nothing.
using TokenLine = std::vector<std::string>;
using TokenGrid = std::vector<TokenLine>;

struct Place {
  std::size_t line = 0;
  std::size_t column = 0;
};

TokenGrid grid_of(std::string_view text);
std::string text_of(const TokenGrid& grid);

// The value of a token that is a 64-bit integer, written in the one plain way.
std::optional<std::int64_t> integer_in(std::string_view token);

// Where the integers are, in reading order.
std::vector<Place> integer_places(const TokenGrid& grid);

}  // namespace judge
