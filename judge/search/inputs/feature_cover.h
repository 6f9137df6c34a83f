#pragma once

#include <span>
#include <unordered_map>

#include "judge/search/inputs/features.h"

namespace judge {

// Estimates which share of the mistakes that are still unseen each of some inputs would show. A
// mistake is taken to need one feature or two together, and even then not to show every time.
class FeatureCover {
 public:
  // The features of each input. Those that always come together count as one.
  explicit FeatureCover(const std::vector<std::span<const InputFeature>>& inputs);

  // From 0 to 1. It never rises, unless a test is taken back.
  double worth_of(std::size_t input) const;

  // How many of its features in that family no test has.
  std::size_t new_in(std::size_t input, InputFeature::Family family) const;

  // Counts a test with these features, or with -1 takes it back.
  void count(std::span<const InputFeature> features, int change = 1);

 private:
  using Numbering = std::vector<std::uint32_t>;  // Rising, without repeats.

  struct Counted {
    InputFeature::Family family;
    double weight;
    int tests = 0;
  };

  Numbering numbers_of(std::span<const InputFeature> features) const;

  std::unordered_map<std::uint32_t, std::uint32_t> numbers_;  // By key: its place in `features_`.
  std::vector<Counted> features_;                             // The weightiest first.
  std::vector<Numbering> inputs_;
  std::vector<float> pair_worths_;  // Of the first features.
};

}  // namespace judge
