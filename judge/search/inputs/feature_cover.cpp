#include "judge/search/inputs/feature_cover.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace judge {
namespace {

constexpr std::size_t max_paired = 384;
constexpr double single_share = 0.4;

// The chance that a test with the features does not show the mistake.
constexpr double single_miss = 0.45;
constexpr float pair_miss = 0.25;

// In the order of InputFeature::Family.
constexpr std::array family_weights{0.2, 0.3, 0.3, 0.08, 0.12};

}  // namespace

FeatureCover::FeatureCover(const std::vector<std::span<const InputFeature>>& inputs)
    : pair_worths_(max_paired * max_paired) {
  std::map<std::uint32_t, Numbering> holders;
  for (std::uint32_t input = 0; input < inputs.size(); ++input) {
    for (const InputFeature feature : inputs[input]) {
      Numbering& some = holders[feature.key];
      if (some.empty() || some.back() != input) some.push_back(input);
    }
  }
  std::map<Numbering, std::vector<std::uint32_t>> alike;
  for (auto& [key, some] : holders) {
    if (some.size() < inputs.size() || inputs.size() == 1) alike[std::move(some)].push_back(key);
  }

  std::vector<std::pair<Counted, const std::vector<std::uint32_t>*>> ranked;
  std::array<double, family_weights.size()> totals{};
  for (const auto& [some, keys] : alike) {
    auto family = InputFeature::detail;
    for (const std::uint32_t key : keys) {
      const auto own = static_cast<InputFeature::Family>(key >> InputFeature::family_shift);
      if (family_weights[own] > family_weights[family]) family = own;
    }
    ranked.push_back({{family, std::pow(some.size() + 3, -0.2)}, &keys});
    totals[family] += ranked.back().first.weight;
  }
  // A family of very few does not get all of its weight.
  for (auto& [feature, keys] : ranked)
    feature.weight *= family_weights[feature.family] / (totals[feature.family] + 1.5);
  std::ranges::stable_sort(ranked, std::greater(), [](auto& one) { return one.first.weight; });
  for (const auto& [feature, keys] : ranked) {
    for (const std::uint32_t key : *keys) numbers_[key] = features_.size();
    features_.push_back(feature);
  }

  const std::size_t paired = std::min(max_paired, features_.size());
  for (std::size_t i = 0; i < paired; ++i) {
    for (std::size_t j = 0; j < i; ++j)
      pair_worths_[i * max_paired + j] =
          static_cast<float>(features_[i].weight * features_[j].weight);
  }
  inputs_.reserve(inputs.size());
  for (const std::span<const InputFeature> features : inputs)
    inputs_.push_back(numbers_of(features));
}

FeatureCover::Numbering FeatureCover::numbers_of(std::span<const InputFeature> features) const {
  Numbering numbers;
  for (const InputFeature feature : features) {
    if (const auto found = numbers_.find(feature.key); found != numbers_.end())
      numbers.push_back(found->second);
  }
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

double FeatureCover::worth_of(std::size_t input) const {
  const Numbering& numbers = inputs_[input];
  double singles = 0;
  double pairs = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Counted& feature = features_[numbers[i]];
    singles += feature.weight * std::pow(single_miss, feature.tests);
    if (numbers[i] >= max_paired) continue;
    const float* const row = &pair_worths_[numbers[i] * max_paired];
    for (std::size_t j = 0; j < i; ++j) pairs += row[numbers[j]];
  }
  return single_share * singles + (1 - single_share) * 2 * pairs;
}

std::size_t FeatureCover::new_in(std::size_t input, InputFeature::Family family) const {
  return std::ranges::count_if(inputs_[input], [&](std::uint32_t number) {
    return features_[number].family == family && features_[number].tests == 0;
  });
}

void FeatureCover::count(std::span<const InputFeature> features, int change) {
  const Numbering numbers = numbers_of(features);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    features_[numbers[i]].tests += change;
    for (std::size_t j = 0; j < i && numbers[i] < max_paired; ++j) {
      // Below this it would take the processor's slow path, and count for nothing.
      float& worth = pair_worths_[numbers[i] * max_paired + numbers[j]];
      worth = worth < 1e-30F ? 0 : change > 0 ? worth * pair_miss : worth / pair_miss;
    }
  }
}

}  // namespace judge
