#pragma once

#include "judge/problem/compose/draft.h"
#include "judge/search/inputs/keywords.h"

namespace judge {

// One fact about an input, on which a mistake might depend.
struct InputFeature {
  enum Family : std::uint32_t {
    branch,  // Or a comparison, in an accepted solution.
    mutant,  // This one fails on it.
    value,   // Such as "n is odd", "the last a is the greatest" or "s ends with a keyword".
    detail,  // One of many like facts, such as a letter or a remainder.
    answer,
  };
  static constexpr int family_shift = 29;

  InputFeature(Family family, std::uint32_t hash)
      : key(family << family_shift | hash % (1 << family_shift)) {}

  Family family() const { return static_cast<Family>(key >> family_shift); }

  std::uint32_t key;
};

// Of the values, of how they relate to each other and to the reference's keywords, and of the
// answer. Without a draft, only of the answer. Some may come twice.
std::vector<InputFeature> features_of(const InputDraft* draft, std::string_view answer,
                                      const Keywords& keywords);

}  // namespace judge
