#include "judge/search/inputs/token_grid.h"

#include <algorithm>

#include "generators/numbers.h"

namespace judge {
namespace {

TokenLine split_at_spaces(std::string_view line) {
  TokenLine tokens;
  if (line.empty()) return tokens;
  for (std::size_t start = 0; start <= line.size();) {
    const std::size_t end = std::min(line.find(' ', start), line.size());
    tokens.emplace_back(line.substr(start, end - start));
    start = end + 1;
  }
  return tokens;
}

}  // namespace

TokenGrid grid_of(std::string_view text) {
  TokenGrid grid;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    grid.push_back(split_at_spaces(text.substr(start, end - start)));
    start = end + 1;
  }
  return grid;
}

std::string text_of(const TokenGrid& grid) {
  std::string text;
  for (const TokenLine& line : grid) {
    for (const std::string& token : line) text.append(token) += ' ';
    if (!line.empty()) text.pop_back();
    text += '\n';
  }
  return text;
}

std::optional<std::int64_t> integer_in(std::string_view token) {
  if (!detail::is_plain_number(token, 0)) return std::nullopt;
  return detail::parse_number<std::int64_t>(token);
}

std::vector<Place> integer_places(const TokenGrid& grid) {
  std::vector<Place> places;
  for (std::size_t line = 0; line < grid.size(); ++line) {
    for (std::size_t column = 0; column < grid[line].size(); ++column) {
      if (integer_in(grid[line][column])) places.push_back({line, column});
    }
  }
  return places;
}

}  // namespace judge
