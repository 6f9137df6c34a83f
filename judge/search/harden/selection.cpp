#include "judge/search/harden/selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/base/text.h"

namespace judge {
namespace {

constexpr double least_worth = 1.5;
constexpr double unknown = std::numeric_limits<double>::infinity();

double discount(int uses) { return 1.0 / ((1 + uses) * (1 + uses)); }

}  // namespace

std::size_t Selection::add(Merits merits) {
  for (const std::uint32_t behaviour : merits.behaviours) ++behaviours_[behaviour].inputs;
  items_.push_back(std::move(merits));
  bounds_.push_back(unknown);
  return items_.size() - 1;
}

void Selection::cover(const Merits& merits) {
  for (const Trait& trait : merits.traits) cover(trait.key);
  for (const std::uint32_t behaviour : merits.behaviours) ++behaviours_[behaviour].uses;
}

double Selection::worth_of(const Trait& trait) {
  const int uses = trait_uses_[trait.key];
  return trait.weight * (trait.bears_repeating ? std::sqrt(discount(uses))
                         : uses == 0           ? 1
                                               : discount(uses) / 4);
}

std::optional<Selection::Choice> Selection::take() {
  if (items_.empty()) return std::nullopt;
  const auto rarity = [](const Behaviour& one) {
    return one.inputs == 0 ? 0 : 1 / std::sqrt(std::sqrt(one.inputs));
  };
  double total = 1;
  for (const auto& [key, behaviour] : behaviours_) total += rarity(behaviour);
  // Worth only falls, so an item that stays ahead of all earlier figures is the best.
  for (std::size_t checked = SIZE_MAX;;) {
    const std::size_t best = std::ranges::max_element(bounds_) - bounds_.begin();
    if (bounds_[best] < least_worth) return std::nullopt;
    const Merits& merits = items_[best];
    if (best == checked) {
      Choice choice{best, reason_for(merits)};
      cover(merits);
      bounds_[best] = -1;
      return choice;
    }
    double worth = 0;
    for (const Trait& trait : merits.traits) worth += worth_of(trait);
    for (const std::uint32_t key : merits.behaviours) {
      const Behaviour& behaviour = behaviours_[key];
      worth += behaviour_weight_ * rarity(behaviour) / total * discount(behaviour.uses);
    }
    bounds_[checked = best] = worth;
  }
}

void Selection::give_back(std::size_t index) {
  for (const Trait& trait : items_.at(index).traits) --trait_uses_[trait.key];
  for (const std::uint32_t behaviour : items_[index].behaviours) --behaviours_[behaviour].uses;
  std::ranges::replace_if(
      bounds_, [](double bound) { return bound >= 0; }, unknown);
}

std::string Selection::reason_for(const Merits& merits) {
  constexpr std::size_t max_parts = 3;
  std::vector<Trait> traits = merits.traits;
  std::ranges::stable_sort(traits, std::greater(),
                           [&](const Trait& trait) { return worth_of(trait); });
  std::vector<std::string> parts;
  for (const Trait& trait : traits) {
    const bool is_telling =
        !trait.description.empty() && (parts.empty() || trait_uses_[trait.key] == 0);
    if (is_telling && parts.size() < max_parts && std::ranges::count(parts, trait.description) == 0)
      parts.push_back(trait.description);
  }
  const std::size_t fresh = std::ranges::count_if(
      merits.behaviours, [&](std::uint32_t key) { return behaviours_[key].uses == 0; });
  if (parts.size() < max_parts && (fresh > 0 || parts.empty())) {
    parts.push_back(fresh == 0 ? "rare branches and comparisons in the accepted solutions"
                               : count_of(fresh, "new way") + " through the accepted solutions");
  }
  return join(parts, "; ");
}

}  // namespace judge
