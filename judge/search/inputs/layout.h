#pragma once

#include <functional>
#include <span>

#include "judge/search/inputs/token_grid.h"

// Guesses an input's format from examples: which numbers count the lines, tokens or letters that
// follow them.
namespace judge {

// Lines that have one shape.
struct LayoutBlock {
  // A constant, or a multiple of one of the case's variables plus a constant.
  struct Size {
    int variable = -1;
    std::int64_t offset = 0;
    std::int64_t factor = 1;

    std::int64_t value(const std::vector<std::int64_t>& variables) const;
  };

  enum class Shape {
    fields,  // Each column has its own meaning. Those of a single line are the variables.
    list,    // Tokens that are all alike.
    word,    // One token of so many letters.
    ragged,  // Lines of any length, such as queries of several types.
  };

  Size lines;
  Shape shape;
  Size width{};

  bool has_variables() const { return shape == Shape::fields && lines.variable < 0; }
};

struct InputLayout {
  bool has_cases = false;  // The first line counts them.
  std::vector<LayoutBlock> blocks{};

  bool is_count(int variable) const;
};

// One case of an input, which points into its grid.
struct LaidOutCase {
  std::vector<std::int64_t> variables;  // -1 for a token that is no integer.
  std::vector<std::span<const TokenLine>> blocks;
};

// None if the grid does not have that layout.
std::optional<std::vector<LaidOutCase>> lay_out(const TokenGrid& grid, const InputLayout& layout);

// A layout that fits all the examples, if there is a usual one. Few examples may fit several:
// `is_right` sees them, the likeliest first.
std::optional<InputLayout> infer_layout(
    const std::vector<TokenGrid>& examples,
    const std::function<bool(const InputLayout&)>& is_right = {});

}  // namespace judge
