#pragma once

#include <algorithm>

#include "judge/search/inputs/token_grid.h"

// Removing items from an input together with the number that counts them. What a number counts is
// guessed from the layout; the validator says which guess was right.
namespace judge {

// `size` items, from item `first` on.
struct Span {
  std::size_t first = 0;
  std::size_t size = 1;
};

// Removes those of the items that there are.
template <typename Sequence>
void erase_span(Sequence& items, Span span) {
  const auto at = [&](std::size_t index) {
    return items.begin() + static_cast<std::ptrdiff_t>(std::min(index, items.size()));
  };
  items.erase(at(span.first), at(span.first + span.size));
}

// The number at this place, if it could be a count; else 0.
std::size_t count_at(const TokenGrid& grid, Place place);

// The grid with that count lowered and those items gone, for each thing that it may count: tokens
// or letters of a line, lines, cases of several lines, or the vertices that later numbers name.
std::vector<TokenGrid> cuts_of(const TokenGrid& grid, Place count, Span items);

}  // namespace judge
