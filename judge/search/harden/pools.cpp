#include "judge/search/harden/pools.h"

#include "judge/search/harden/merits.h"
#include "judge/search/small_inputs.h"

namespace judge {
namespace {

constexpr std::size_t max_kept = 2000;  // Of each sort.
constexpr std::int64_t max_kept_bytes = 16 * kibibyte;
constexpr int rare_sightings = 3;
constexpr double champion_weight = 40;

void add(Pool& pool, Candidate candidate, Merits merits) {
  pool.inputs.push_back(std::move(candidate));
  pool.selection.add(std::move(merits));
}

}  // namespace

Merits Pools::merits_at(Scale scale, const Trial& trial) const {
  return merits_of(trial, scale, maker_.oracle().scope().when, maker_.keywords());
}

bool Pools::is_rare(const Trial& trial, const Merits& merits, Catch& kept) {
  const auto kind = std::ranges::find(merits.features, InputFeature::answer, &InputFeature::family);
  const std::uint32_t answer = kind == merits.features.end() ? 0 : kind->key;
  bool is_rare = kept.novelty.add(trial);
  for (const InputFeature feature : merits.features) {
    const std::uint32_t key =
        feature.key + (feature.family() == InputFeature::detail ? 0 : answer * 2654435761U);
    is_rare |= ++kept.sightings[key] <= rare_sightings;
  }
  for (const Trait& trait : merits.traits)
    is_rare |= ++kept.sightings[std::hash<std::string>()(trait.key)] == 1;
  return is_rare;
}

void Pools::see(Scale scale, const Trial& trial) {
  if (!trial.is_legal) return;
  const Candidate& tried = trial.candidate;
  if (tried.test != nullptr) return as_tried.selection.cover(merits_at(Scale::small, trial));
  if (answers_.size() < 2) answers_.insert(trial.answer);
  if (scale == Scale::large && tried.is_representative() && to_enlarge.inputs.size() < 2 * max_kept)
    add(to_enlarge, {.blueprint = tried.blueprint}, merits_at(Scale::large, trial));

  // A larger one can be saved only as a recipe.
  Catch& kept = scale == Scale::small ? small_ : middling_;
  if (tried.bytes() > (tried.blueprint ? max_kept_bytes : SmallInputs::max_bytes) ||
      !kept.hashes.insert(std::hash<std::string>()(tried.text)).second)
    return;
  Merits merits = merits_at(Scale::small, trial);
  const bool is_plain = tried.blueprint && tried.blueprint->is_plain;
  const bool is_sampled = keeps_all_ || ++kept.seen < 100 || kept.seen % (is_plain ? 4 : 12) == 0;
  std::vector<Entry>* const sort = is_rare(trial, merits, kept) && kept.rare.size() < max_kept
                                       ? &kept.rare
                                   : is_sampled ? &kept.sampled
                                                : nullptr;
  if (sort == nullptr || sort->size() == max_kept) return;
  sort->emplace_back(tried, std::move(merits)).first.draft.reset();
}

void Pools::close(const std::vector<LargeInputs::Champion>& champions) {
  std::unordered_set<std::size_t> hashes;
  Random random(0);
  for (const auto sort : {&Catch::rare, &Catch::sampled}) {
    std::vector<Entry> entries = std::move(small_.*sort);
    std::ranges::move(middling_.*sort, std::back_inserter(entries));
    random.shuffle(entries);
    for (auto& [candidate, merits] : entries) {
      if (hashes.insert(std::hash<std::string>()(candidate.text)).second)
        add(as_tried, std::move(candidate), std::move(merits));
    }
  }
  for (const LargeInputs::Champion& champion : champions) {
    if (!champion.blueprint) continue;
    Merits merits{champion.blueprint->traits(Scale::large)};
    const std::string description = std::string("shaped for ") + champion.description;
    merits.traits.push_back({description, champion_weight, description});
    add(to_enlarge, {.blueprint = champion.blueprint}, std::move(merits));
  }
}

std::optional<std::string> Pools::only_answer() const {
  constexpr std::size_t min_inputs = 5;
  return answers_.size() == 1 && small_.hashes.size() + middling_.hashes.size() >= min_inputs
             ? std::optional(*answers_.begin())
             : std::nullopt;
}

}  // namespace judge
