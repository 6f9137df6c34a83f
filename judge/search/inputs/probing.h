#pragma once

#include "judge/problem/compose/composition.h"
#include "judge/search/inputs/learned_format.h"

// Experiments on a validator that only says yes or no.
namespace judge {

using IsLegal = std::function<bool(const std::string& input)>;

// Takes the format's ranges, which are only those of the examples, out to the validator's bounds.
// A value that the validator does not bound keeps its range. Returns how many sizes grew.
std::size_t widen(LearnedFormat& format, const std::vector<TokenGrid>& examples,
                  const IsLegal& is_legal);

// Whether inputs of a few dozen items, in shapes drawn at random, are legal now and then.
bool composes_legal_inputs(const Compose& compose, const IsLegal& is_legal);

}  // namespace judge
