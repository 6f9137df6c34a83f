#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "judge/search/inputs/blueprint.h"

namespace judge {

// What one input would add to the tests.
struct Merits {
  std::vector<Trait> traits{};
  std::vector<std::uint32_t> behaviours{};  // Of the programs: branches and comparisons.
};

// Picks a few of many inputs, greedily, so that together they have the most merits. A merit counts
// less each time that it is had, and a behaviour counts more if few inputs show it.
class Selection {
 public:
  struct Choice {
    std::size_t index;
    std::string reason;
  };

  // All behaviours together weigh this much.
  explicit Selection(double behaviour_weight) : behaviour_weight_(behaviour_weight) {}

  // Returns its index.
  std::size_t add(Merits merits);
  const Merits& merits_of(std::size_t index) const { return items_.at(index); }

  // For a test that is there already.
  void cover(const Merits& merits);
  void cover(const std::string& trait_key) { ++trait_uses_[trait_key]; }

  // The best that is left, which then counts as a test. None if none adds enough.
  std::optional<Choice> take();

  // For one that could not be made after all.
  void give_back(std::size_t index);

 private:
  struct Behaviour {
    int inputs = 0;
    int uses = 0;
  };

  double worth_of(const Trait& trait);
  std::string reason_for(const Merits& merits);

  double behaviour_weight_;
  std::vector<Merits> items_;
  std::vector<double> bounds_;  // No item is worth more than this now. Below 0 once it is taken.
  std::unordered_map<std::string, int> trait_uses_;
  std::unordered_map<std::uint32_t, Behaviour> behaviours_;
};

}  // namespace judge
