#pragma once

#include <set>

#include "judge/search/inputs/layout.h"

// A trait is a way in which an input is irregular, such as "block 1 column 0 has a repeat". One
// that no example has may well be forbidden.
namespace judge {

using Traits = std::set<std::string>;

Traits traits_of(const LaidOutCase& one, const InputLayout& layout);

// That a variable is odd, and that it is even.
Traits parity_traits(int variable);

// Numbers that never came near a variable are no indices below it, so they may reach and pass it.
Traits unrelated_traits(const Traits& seen);

}  // namespace judge
