#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "judge/search/inputs/blueprint.h"
#include "judge/search/inputs/feature_cover.h"

namespace judge {

// What one input would add to the tests.
struct Merits {
  std::vector<Trait> traits{};
  std::vector<InputFeature> features{};
};

// Picks a few of many inputs, greedily, so that together they have the most merits. A merit counts
// less each time that it is had.
class Selection {
 public:
  struct Choice {
    std::size_t index;
    std::vector<Trait> reasons;  // The weightiest first.
  };

  // All features together weigh this much.
  explicit Selection(double feature_weight) : feature_weight_(feature_weight) {}

  // Inputs and their features are added before the first is taken.
  void add(Merits merits);
  void add_feature(std::size_t index, InputFeature feature) {
    items_.at(index).features.push_back(feature);
  }
  const Merits& merits_of(std::size_t index) const { return items_.at(index); }

  // For a test that is there already.
  void cover(const Merits& merits);
  void cover(const std::string& trait_key) { ++trait_uses_[trait_key]; }

  // The best that is left, which then counts as a test. It has the trait `wanted`, if that is
  // given. None if none is worth `least`.
  std::optional<Choice> take(double least, std::string_view wanted = {});

  // For one that could not be made after all.
  void give_back(std::size_t index);

 private:
  double worth_of(const Trait& trait);
  std::vector<Trait> reasons_for(std::size_t index);
  FeatureCover& feature_cover();

  double feature_weight_;
  std::vector<Merits> items_;
  std::vector<double> bounds_;  // No item is worth more than this now. Below 0 once it is taken.
  std::unordered_map<std::string, int> trait_uses_;
  std::vector<std::vector<InputFeature>> known_;  // Of the tests that were there already.
  std::optional<FeatureCover> feature_cover_;
};

}  // namespace judge
