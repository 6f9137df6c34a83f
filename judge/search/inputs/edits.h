#pragma once

#include "generators/random.h"
#include "judge/search/inputs/token_grid.h"

// Variations on what a problem already has. They know no format, so the results may be illegal.
namespace judge {

// The input after a few random edits. `landmarks` are numbers worth trying, such as likely bounds.
TokenGrid edited(TokenGrid grid, const std::vector<std::int64_t>& boundary_values, Random& random);

// A generator's arguments, with some of their numbers (`500`, `n=500`) made small.
std::vector<std::string> scaled_down(std::vector<std::string> arguments, Random& random);

}  // namespace judge
