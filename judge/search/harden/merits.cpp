#include "judge/search/harden/merits.h"

#include <fmt/format.h>

#include <cmath>

#include "judge/base/text.h"
#include "judge/search/novelty.h"

namespace judge {
namespace {

void add_answer_kinds(const std::vector<std::string>& kinds, Scale scale,
                      std::vector<Trait>& traits) {
  const double weight = (scale == Scale::small ? 30.0 : 6.0) / static_cast<double>(kinds.size());
  for (const std::string& kind : kinds)
    traits.push_back(
        {"answer " + kind, weight, kind == "a word" ? "" : kind, true, Trait::Subject::answer});
  // Most mistakes stay unseen where the answer is trivial, as it often is for random data.
  const bool is_telling =
      std::ranges::any_of(kinds, [](auto& kind) { return kind.starts_with("a "); }) ||
      kinds.size() > 1;
  if (is_telling) traits.push_back({"telling", 5, "", true});
}

void add_branches(const Coverage& coverage, std::uint32_t program, Scale scale,
                  std::vector<InputFeature>& features) {
  for (std::uint32_t place = 0; place < coverage.sites.size(); ++place) {
    const Coverage::Site site = coverage.sites[place];
    const auto add = [&](std::uint32_t kind, int value) {
      features.emplace_back(InputFeature::branch, program << 20 | place << 8 | kind << 5 |
                                                      static_cast<std::uint32_t>(value));
    };
    if (site.hits > 0)
      add(0, scale == Scale::small ? class_of_hits(site.hits) / 2 : site.hits / 255);
    // Equal, off by one, or only somewhere on that side.
    if (site.below > 0) add(1, std::max(0, site.below - 62));
    if (site.above > 0) add(2, std::max(0, site.above - 62));
    if (site.magnitude > 30) add(3, std::min(31, site.magnitude / 8));
  }
}

// Every number is at a bound. Overflow needs a certain one of these, and no branch shows which.
void add_corner(const InputStats& stats, std::vector<Trait>& traits) {
  std::string corner = "corner ";
  for (const auto& [name, fact] : stats) {
    if (std::isinf(fact.allowed.low) || fact.allowed.low == fact.allowed.high) continue;
    const bool is_low = fact.seen.high == fact.allowed.low;
    if (!is_low && fact.seen.low != fact.allowed.high) return;
    corner += is_low ? '-' : '+';
  }
  const bool is_top = corner.find('-') == std::string::npos;
  traits.push_back({corner, is_top || stats.size() <= 3 ? 25.0 : 6.0, ""});
}

}  // namespace

std::vector<Trait> bounds_reached(const InputStats& stats, const Conditions& when) {
  std::vector<Trait> traits;
  for (const auto& fact : stats) {
    const std::string& name = fact.first;
    const Range& seen = fact.second.seen;
    const Range& allowed = fact.second.allowed;
    if (std::isinf(allowed.low)) {
      traits.push_back({name + format_number(seen.low), 8, name + " = " + format_number(seen.low)});
      continue;
    }
    const Range condition = when.contains(name) ? when.at(name) : Range{};
    const auto add = [&](const char* side, Number bound) {
      const std::string equation =
          fmt::format("{}{} = {}", seen.low < seen.high ? "some " : "", name, format_number(bound));
      if (seen.low == bound || seen.high == bound) traits.push_back({name + side, 12, equation});
      if (seen.low == bound && seen.high == bound)
        traits.push_back({"only " + name + side, 5, equation});
    };
    add(" low", std::max(allowed.low, condition.low));
    add(" high", std::min(allowed.high, condition.high));
    if (allowed.low < 0 && seen.high < 0)
      traits.push_back({name + " negative", 5, "every " + name + " is negative"});
    if (seen.low == seen.high && seen.low == allowed.low + 1)
      traits.push_back({name + " next", 2, ""});
  }
  return traits;
}

Merits merits_of(const Trial& trial, Scale scale, const Conditions& when,
                 const Keywords& keywords) {
  const Candidate& tried = trial.candidate;
  Merits merits;
  // A few numbers have no shape.
  constexpr std::size_t min_shaped_words = 6;
  if (tried.blueprint &&
      (scale == Scale::large || tried.blueprint->is_plain || tried.draft == nullptr ||
       tried.draft->reads.size() >= min_shaped_words || !tried.draft->texts.empty()))
    merits.traits = tried.blueprint->traits(scale);
  if (scale == Scale::small && tried.stats) {
    std::ranges::move(bounds_reached(*tried.stats, when), std::back_inserter(merits.traits));
    add_corner(*tried.stats, merits.traits);
  }
  add_answer_kinds(kinds_of_answer(trial.answer, keywords), scale, merits.traits);
  merits.features = features_of(tried.draft.get(), trial.answer, keywords);
  for (std::uint32_t program = 0; program < trial.coverage.size(); ++program) {
    if (trial.coverage[program])
      add_branches(*trial.coverage[program], program, scale, merits.features);
  }
  return merits;
}

}  // namespace judge
