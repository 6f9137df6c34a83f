#include "judge/search/inputs/blueprint.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/base/text.h"
#include "judge/problem/compose/shapes.h"

namespace judge {
namespace {

using Share = Blueprint::Share;

std::int64_t share_of(std::int64_t size, Share share, std::uint64_t seed) {
  switch (share) {
    case Share::least:
      return 0;
    case Share::handful:
      return std::min<std::int64_t>(size, 3 + static_cast<std::int64_t>(seed % 10));
    case Share::root:
      return std::min<std::int64_t>(values::square_root(size) + 1, 450);
    case Share::half:
      return size / 2;
    case Share::block:
      return std::min<std::int64_t>(size / 2, 2048);
    case Share::full:
      break;
    case Share::triple:
      return 3 * size;
  }
  return size;
}

// The shape that says how its size is shared among its reads.
const Shape* sharing_of(const Rule& rule) { return rule.gives_size() ? rule.shape : rule.lengths; }

bool gives_each_the_size(const Rule& rule) {
  const Shape* const shape = sharing_of(rule);
  return shape != nullptr && (shape->name == "cases.each" || shape->name == "cases.up_to");
}

// Many cases cannot each be large.
Share effective_share(const Blueprint& blueprint, const Blueprint::Part& part) {
  const Blueprint::Part& first = blueprint.parts.front();
  const bool are_many = first.has_size() && first.share >= Share::half && &part != &first &&
                        (first.role->counts_cases || part.role->is_list);
  return are_many && part.role->is_repeated && gives_each_the_size(part.rule)
             ? std::min(part.share, Share::handful)
             : part.share;
}

std::string key_of(const Rule& rule, std::string_view choice) {
  return fmt::format("{}={}", join(rule.names, ","), choice);
}

Trait trait_of(const Rule& rule, std::string key, double weight) {
  return {std::move(key), weight, join(rule.names, ","), false, Trait::Subject::rule};
}

}  // namespace

double relevance(const Shape& shape, const Role& role) {
  if (!role.is_paired || !role.is_index) return 1;
  // Nothing but their names tells an edge's ends from an interval's.
  const std::string name = lower_case(role.field.name);
  const std::string_view family = shape.family();
  if (family == "trees" || family == "networks") return name.starts_with('l') ? 0.1 : 1;
  if (family == "intervals") return name.starts_with('u') || name == "from" ? 0.1 : 1;
  return 0.15;
}

bool Blueprint::Part::has_size() const {
  return role->use == Role::Use::size || (role->is_text() && !role->has_fixed_length);
}

std::vector<bool> Blueprint::parts_in_use() const {
  std::vector<bool> in_use;
  std::vector<std::string> filled;
  for (const Part& part : parts) {
    in_use.push_back(part.rule.shape != nullptr &&
                     std::ranges::count(filled, part.rule.names.front()) == 0);
    if (in_use.back()) filled.insert(filled.end(), part.rule.names.begin(), part.rule.names.end());
  }
  return in_use;
}

std::vector<Rule> Blueprint::rules(std::int64_t size, const Conditions& conditions) const {
  std::vector<Rule> all;
  const std::vector<bool> in_use = parts_in_use();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!in_use[i]) continue;
    const Part& part = parts[i];
    Rule& rule = all.emplace_back(part.rule);
    if (part.has_size()) {
      const Share share = effective_share(*this, part);
      rule.size = share_of(size, share, rule.seed);
      // Half of the validator's bound, and not of a size that is far beyond it.
      if (share == Share::half) rule.size = std::min(rule.size, part.role->greatest / 2 + 1);
      if (is_plain) rule.size = std::min(rule.size, part.role->greatest);
    }
    const auto condition = conditions.find(rule.names.front());
    if (condition == conditions.end() || part.role->field.kind == Field::Kind::decimal ||
        part.role->field.kind == Field::Kind::option)
      continue;
    const auto [low, high] = condition->second;
    if (std::abs(low) < 0x1p63L) rule.min = static_cast<std::int64_t>(std::ceil(low));
    if (std::abs(high) < 0x1p63L) rule.max = static_cast<std::int64_t>(std::floor(high));
  }
  // The sizes of the cases may mostly add up to no more than one of them may be.
  for (std::size_t i = 1; i < all.size() && parts.front().role->counts_cases; ++i) {
    const auto part =
        std::ranges::find(parts, all[i].names, [](const Part& one) { return one.rule.names; });
    if (part == parts.end() || !part->has_size() || !gives_each_the_size(all[i])) continue;
    if (part->role->greatest < 100)
      continue;  // Such as a word in each command, which no sum limits.
    const std::int64_t cases = part->role->greatest / std::max<std::int64_t>(1, all[i].size);
    all.front().size = std::min(all.front().size, std::max<std::int64_t>(cases, 2000));
  }
  // What is derived must wait for its source.
  std::stable_partition(all.begin(), all.end(), [](const Rule& rule) {
    return rule.steers || rule.shape->family() != "derived";
  });
  return all;
}

std::string Blueprint::proportions() const {
  std::string key;
  for (const Part& part : parts) {
    if (!part.has_size()) continue;
    key += std::to_string(static_cast<int>(effective_share(*this, part)));
    key += gives_each_the_size(part.rule) ? '*' : '/';
  }
  return key;
}

std::vector<Trait> Blueprint::traits(Scale scale) const {
  if (is_plain) return {{plain_trait, 8, "uniformly random"}};
  const bool is_large = scale == Scale::large;
  std::vector<std::string> sizes;
  bool is_full = true;
  bool has_many_cases = false;
  for (const Part& part : parts) {
    if (!part.has_size()) continue;
    const Share share = effective_share(*this, part);
    const char* const amount = share == Share::least ? "least"
                               : share < Share::root ? "small"
                               : share < Share::full ? "middling"
                                                     : "large";
    sizes.push_back(fmt::format("{} {}", amount, part.role->field.name));
    if (part.role->counts_cases) {
      has_many_cases = share >= Share::full;
      is_full &= share == Share::least || (share == Share::handful && !is_large);
    } else {
      is_full &= share >= Share::half;
    }
  }

  std::vector<Trait> found;
  if (is_large && !sizes.empty())
    found.push_back({join(sizes, ","), has_many_cases ? 16.0 : 9.0, "", true});
  if (is_large && has_many_cases) found.push_back({many_cases_trait, 1, "", true});
  // A shape does its harm in an input of full size.
  const std::string prefix = !is_large ? "small " : is_full ? "" : "partly ";
  const double factor = is_large && !is_full ? 0.25 : 1;
  std::vector<std::string> notorious;
  const std::vector<bool> in_use = parts_in_use();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Rule& rule = parts[i].rule;
    if (!in_use[i] || (rule.gives_size() && (!parts[i].role->is_repeated || !has_many_cases)))
      continue;
    const int weight = is_large ? rule.shape->large_weight : rule.shape->small_weight;
    // Making numbers distinct undoes most shapes, and a new order undoes those against a program.
    const bool is_altered =
        rule.order != nullptr && (rule.names.size() == 1 || rule.names.size() == 3);
    const std::string key = key_of(rule, rule.shape->name) + (is_altered ? " arranged" : "");
    const double fit = relevance(*rule.shape, *parts[i].role);
    const double worth = fit * (is_large ? weight * weight / 5.0 : 1 + weight / 4.0);
    found.push_back(trait_of(rule, prefix + key,
                             (rule.gives_size() ? 1 : factor) * worth * (is_altered ? 0.2 : 1) *
                                 // It stands for the shapes of two parts.
                                 (rule.names.size() == 3 ? 2.5 : 1)));
    if (rule.order != nullptr) {
      found.push_back(trait_of(rule, prefix + key_of(rule, rule.order->name),
                               fit * factor * (is_large ? rule.order->large_weight * 1.2 : 1)));
    }
    if (is_large && showpiece == i)
      found.push_back(trait_of(rule, "showpiece " + key, 12.0 * weight));
    // Such shapes are worth trying together, as a path is with the greatest weights.
    if (!is_large || !is_full || is_altered || fit * weight < notorious_weight) continue;
    for (const std::string& other : notorious)
      found.push_back({fmt::format("{} with {}", other, key), 4, ""});
    notorious.push_back(key);
  }
  return found;
}

std::vector<std::string> trait_keys_of(const InputPlan& plan) {
  std::vector<std::string> keys;
  for (const Rule& rule : plan.rules) {
    keys.push_back(key_of(rule, rule.shape->name));
    keys.push_back("showpiece " + keys.back());
    if (rule.order != nullptr) keys.push_back(key_of(rule, rule.order->name));
  }
  return keys;
}

}  // namespace judge
