#include "judge/search/inputs/edits.h"

#include <algorithm>

#include "judge/search/inputs/cuts.h"

namespace judge {
namespace {

std::int64_t changed_number(std::int64_t number, const std::vector<std::int64_t>& boundary_values,
                            Random& random) {
  number = std::clamp<std::int64_t>(number, INT64_MIN / 4, INT64_MAX / 4);
  const std::int64_t boundary = boundary_values.empty() ? 0 : random.pick(boundary_values);
  const std::int64_t small = random.integer(-3, 10);
  const std::int64_t smaller =
      random.integer(std::min<std::int64_t>(0, number), std::max<std::int64_t>(0, number));
  return random.pick(
      {number + 1, number - 1, number * 2, -number, small, small, smaller, boundary, boundary});
}

void edit_token(TokenGrid& grid, Place place, const std::vector<std::int64_t>& boundary_values,
                Random& random) {
  std::string& token = grid[place.line][place.column];
  if (const auto number = integer_in(token)) {
    token = std::to_string(changed_number(*number, boundary_values, random));
  } else if (!token.empty()) {
    const char letter = random.pick(token);
    const std::size_t position = random.index(token.size());
    token.replace(position, random.pick({1, 1, 1, 0}), 1, letter);
  }
}

void edit_once(TokenGrid& grid, const std::vector<std::int64_t>& boundary_values, Random& random) {
  if (grid.empty()) return;
  // The first line mostly holds counts, which an edit of its own would only make wrong.
  const std::size_t row =
      grid.size() > 1 && random.chance(0.9) ? 1 + random.index(grid.size() - 1) : 0;
  TokenLine& line = grid[row];
  if (line.empty()) return;
  const Place place{row, random.index(line.size())};
  switch (random.index(9)) {
    case 0:
      random.shuffle(line);
      break;
    case 1:
      edit_token(grid, place, boundary_values, random);
      line.assign(line.size(), std::string(line[place.column]));
      break;
    case 2:
      for (std::size_t i = 0; i < line.size(); ++i)
        edit_token(grid, {row, i}, boundary_values, random);
      break;
    case 3:
      line[place.column] = random.pick(line);
      break;
    case 4:
      if (const TokenLine other = random.pick(grid); other.size() == line.size()) line = other;
      break;
    default:
      edit_token(grid, place, boundary_values, random);
  }
}

void cut_once(TokenGrid& grid, Random& random) {
  if (grid.empty() || grid.front().empty()) return;
  const Place place{0, random.index(grid.front().size())};
  const std::size_t count = count_at(grid, place);
  if (count < 2) return;
  const std::size_t size = 1 + random.index(count - 1);
  const std::vector<TokenGrid> cuts = cuts_of(grid, place, {random.index(count - size + 1), size});
  if (!cuts.empty()) grid = random.pick(cuts);
}

}  // namespace

TokenGrid edited(TokenGrid grid, const std::vector<std::int64_t>& boundary_values, Random& random) {
  if (random.chance(0.3)) cut_once(grid, random);
  for (int edits = random.pick({1, 1, 2, 4}); edits > 0; --edits)
    edit_once(grid, boundary_values, random);
  return grid;
}

std::vector<std::string> scaled_down(std::vector<std::string> arguments, Random& random) {
  for (std::string& argument : arguments) {
    const std::size_t equals = argument.find('=');
    const std::size_t start = equals == std::string::npos ? 0 : equals + 1;
    const std::int64_t number = integer_in(std::string_view(argument).substr(start)).value_or(0);
    if (argument.starts_with("seed=")) {
      argument = "seed={seed}";
    } else if (number > 1 && random.chance(0.6)) {
      const std::int64_t most = std::min<std::int64_t>(number, random.pick({5, 12, 50}));
      argument.replace(start, std::string::npos, std::to_string(random.integer(1, most)));
    }
  }
  return arguments;
}

}  // namespace judge
