#include "judge/search/harden/selection.h"

#include <algorithm>
#include <cmath>

#include "judge/base/text.h"

namespace judge {
namespace {

constexpr double unknown = std::numeric_limits<double>::infinity();

double discount(int uses) { return 1.0 / ((1 + uses) * (1 + uses)); }

}  // namespace

void Selection::add(Merits merits) {
  items_.push_back(std::move(merits));
  bounds_.push_back(unknown);
}

void Selection::cover(const Merits& merits) {
  for (const Trait& trait : merits.traits) cover(trait.key);
  feature_cover_ ? feature_cover_->count(merits.features) : known_.push_back(merits.features);
}

FeatureCover& Selection::feature_cover() {
  if (feature_cover_) return *feature_cover_;
  std::vector<std::span<const InputFeature>> all;
  all.reserve(items_.size());
  for (const Merits& merits : items_) all.emplace_back(merits.features);
  FeatureCover& cover = feature_cover_.emplace(all);
  for (const std::vector<InputFeature>& features : known_) cover.count(features);
  return cover;
}

double Selection::worth_of(const Trait& trait) {
  const int uses = trait_uses_[trait.key];
  return trait.weight * (trait.bears_repeating ? std::sqrt(discount(uses))
                         : uses == 0           ? 1
                                               : discount(uses) / 4);
}

std::optional<Selection::Choice> Selection::take(double least, std::string_view wanted) {
  std::vector<std::pair<double, std::size_t>> heap;
  for (std::size_t i = 0; i < items_.size(); ++i) {
    const auto is_wanted = [&](const Trait& trait) { return trait.key == wanted; };
    if (bounds_[i] >= least && (wanted.empty() || std::ranges::any_of(items_[i].traits, is_wanted)))
      heap.emplace_back(bounds_[i], i);
  }
  std::ranges::make_heap(heap);
  // Worth only falls, so an item that stays ahead of all earlier figures is the best.
  for (std::size_t checked = SIZE_MAX; !heap.empty() && heap.front().first >= least;) {
    const std::size_t best = heap.front().second;
    if (best == checked) {
      Choice choice{best, reasons_for(best)};
      cover(items_[best]);
      bounds_[best] = -1;
      return choice;
    }
    double worth = feature_weight_ * feature_cover().worth_of(best);
    for (const Trait& trait : items_[best].traits) worth += worth_of(trait);
    std::ranges::pop_heap(heap);
    heap.back().first = bounds_[checked = best] = worth;
    std::ranges::push_heap(heap);
  }
  return std::nullopt;
}

void Selection::give_back(std::size_t index) {
  for (const Trait& trait : items_.at(index).traits) --trait_uses_[trait.key];
  feature_cover().count(items_[index].features, -1);
  std::ranges::replace_if(
      bounds_, [](double bound) { return bound >= 0; }, unknown);
}

std::vector<Trait> Selection::reasons_for(std::size_t index) {
  std::vector<Trait> traits = items_[index].traits;
  std::erase_if(traits, [](const Trait& trait) { return trait.description.empty(); });
  std::ranges::stable_sort(traits, std::greater(),
                           [&](const Trait& trait) { return worth_of(trait); });
  std::vector<Trait> reasons;
  for (const Trait& trait : traits) {
    if (reasons.empty() || trait_uses_[trait.key] == 0) reasons.push_back(trait);
  }
  const auto add = [&](std::string description) {
    reasons.push_back({"", 0, std::move(description), false, Trait::Subject::runs});
  };
  if (feature_cover().new_in(index, InputFeature::mutant) > 0)
    add("stops a mutant of the reference");
  if (const std::size_t fresh = feature_cover().new_in(index, InputFeature::branch); fresh > 0)
    add(count_of(fresh, "new way") + " through the accepted solutions");
  return reasons;
}

}  // namespace judge
