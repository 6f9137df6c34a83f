#pragma once

#include <array>
#include <span>

#include "generators/random.h"
#include "judge/search/inputs/schema.h"

namespace judge {

// The two sides of a comparison that a program made on an input.
using Operands = std::array<std::int64_t, 2>;

// Makes a few random edits, which keep each value within its bounds. Returns whether the validator
// must now compose the draft again, because an edit has changed what it reads.
bool edit(InputDraft& draft, const InputSchema& schema, std::span<const Operands> compared,
          Random& random);

}  // namespace judge
