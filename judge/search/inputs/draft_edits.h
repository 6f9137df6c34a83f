#pragma once

#include <array>
#include <span>

#include "generators/random.h"
#include "judge/search/inputs/keywords.h"
#include "judge/search/inputs/schema.h"

namespace judge {

// The two sides of a comparison that a program made on an input.
using Operands = std::array<std::int64_t, 2>;

// Makes a few random edits, which keep each value within its bounds. Returns whether the validator
// must now compose the draft again, because an edit has changed what it reads.
bool edit(InputDraft& draft, const InputSchema& schema, const Keywords& keywords,
          std::span<const Operands> compared, Random& random);

// A draft, and a program's comparisons on it.
struct Observation {
  const InputDraft& draft;
  std::span<const Operands> compared;
};

// If two drafts differ in one number, and a comparison's gap moves with it, these are the drafts
// that would close the gap, or just fail to, if it went on in a straight line. Their other numbers
// stay as unround as they were.
std::vector<InputDraft> at_ties(const Observation& before, const Observation& after,
                                Random& random);

}  // namespace judge
