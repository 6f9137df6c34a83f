#include "judge/search/large_inputs.h"

#include "judge/base/text.h"
#include "judge/search/small_inputs.h"

namespace judge {
namespace {

// Blueprints compete at this size.
constexpr std::int64_t contest_size = 1000;
constexpr std::int64_t middling_bytes = 48 * kibibyte;
constexpr std::size_t max_kept_blueprints = 4000;
constexpr std::size_t blueprints_before_large = 60;
constexpr int max_showpiece_rounds = 6;
// Large inputs get this much time for each second of the middling ones.
constexpr double large_time_share = 2.5;

// In the order of the champions.
std::array<double, 5> measures_of(const Trial& trial) {
  std::array<double, 5> measures{};
  for (const auto& coverage : trial.coverage) {
    if (!coverage) continue;
    measures[0] += static_cast<double>(coverage->steps);
    measures[1] += static_cast<double>(coverage->stack_bytes);
    measures[2] += static_cast<double>(coverage->heap_bytes);
    for (const Coverage::Site& site : coverage->sites)
      measures[3] += std::max(0, site.magnitude - 16);
  }
  for (const std::string& word : words_of(trial.answer))
    measures[4] = std::max(measures[4], std::min(1e30, std::abs(number_in(word).value_or(0))));
  return measures;
}

}  // namespace

LargeInputs::LargeInputs(const InputMaker& maker, std::uint64_t seed, const Deadline& deadline,
                         bool only_middling)
    : maker_(maker),
      deadline_(deadline),
      only_middling_(only_middling),
      random_(Random(~seed).bits()),
      planner_(maker.schema(), Scale::large),
      max_bytes_(maker.oracle().scope().max_bytes),
      champions_{{"the most steps"},
                 // A program that stays below these has none to speak of.
                 {.description = "the deepest recursion", .value = 4 * kibibyte},
                 {.description = "the most memory", .value = 128 * kibibyte},
                 {"the largest values"},
                 {"the largest answer"}} {
  std::vector<const TestCase*> rising;
  for (const TestCase* test : maker.tests()) {
    if (test->input.size > SmallInputs::max_bytes && !only_middling) rising.push_back(test);
  }
  // From both ends by turns: small tests give small counterexamples, and large ones catch the most.
  for (std::size_t i = 0; i < rising.size(); ++i)
    tests_.push_back(rising[i % 2 == 0 ? i / 2 : rising.size() - 1 - i / 2]);
}

InputSeries::Maker LargeInputs::next() {
  const bool is_sized = std::ranges::any_of(maker_.schema(), [](const Role& role) {
    return role.use == Role::Use::size || role.is_text();
  });
  const bool composes = is_sized && max_bytes_ > 256;
  const bool is_due = large_effort_s_ <= large_time_share * middling_effort_s_ &&
                      std::ranges::count(are_large_, true) < 2;
  Maker maker = only_middling_ || (composes && !is_due) ? Maker() : large();
  const bool is_large = maker != nullptr;
  if (!maker && composes) maker = middling();
  if (maker) are_large_.push_back(is_large);
  return maker;
}

// The showpieces come first, and again once more is known of what the validator accepts.
Blueprint LargeInputs::new_blueprint() {
  if (showpieces_.empty() && showpiece_rounds_ < max_showpiece_rounds &&
      (showpiece_rounds_ == 0 || random_.chance(0.03))) {
    showpieces_ = planner_.showpieces(random_);
    ++showpiece_rounds_;
  }
  if (!showpieces_.empty()) {
    Blueprint showpiece = std::move(showpieces_.back());
    showpieces_.pop_back();
    return showpiece;
  }
  if (random_.chance(0.12)) return planner_.plain(random_);
  return legal_.empty() || random_.chance(0.5) ? planner_.draw(random_)
                                               : planner_.varied(random_.pick(legal_), random_);
}

InputSeries::Maker LargeInputs::middling() {
  const Champion& champion = champions_[random_.pick({0, 0, 0, 1, 2, 3, 4})];
  const bool challenges = champion.blueprint && random_.chance(0.3);
  Blueprint blueprint =
      challenges ? planner_.varied(*champion.blueprint, random_) : new_blueprint();
  const std::int64_t size =
      challenges || blueprint.showpiece
          ? contest_size
          : random_.pick<std::int64_t>({16, 30, 30, 60, 100, 250, contest_size, contest_size});
  // Now and then the ordinary build runs, in which undefined behaviour may show differently.
  const bool is_probed = only_middling_ || size == contest_size || random_.chance(0.85);
  return [this, size, is_probed, bytes = std::min(middling_bytes, max_bytes_),
          blueprint = std::move(blueprint)](Worker& worker) {
    Candidate candidate =
        maker_.composed(blueprint, maker_.size_for(blueprint, size, bytes, worker), worker);
    candidate.is_probed = is_probed;
    candidate.is_contestant = size == contest_size;
    return candidate;
  };
}

InputSeries::Maker LargeInputs::large() {
  std::erase_if(tests_, [&](const TestCase* test) { return test->input.size > max_bytes_; });
  const bool has_blueprints =
      legal_.size() >= blueprints_before_large || (!legal_.empty() && middling_effort_s_ > 0.3);
  if (!tests_.empty() && (++large_count_ % 2 == 1 || !has_blueprints)) {
    const TestCase* const test = tests_.front();
    tests_.pop_front();
    return [test](Worker& /*worker*/) {
      return Candidate{.origin = "the test " + test->label.name, .test = test, .is_probed = false};
    };
  }
  const bool is_generators_turn =
      maker_.schema().empty() || (has_blueprints && random_.chance(0.08));
  if (maker_.has_generators() && is_generators_turn && max_bytes_ > SmallInputs::max_bytes) {
    const bool scales_down = maker_.oracle().takes_new_inputs() && random_.chance(0.2);
    return [this, scales_down, random = Random(random_.bits())](Worker& worker) mutable {
      return maker_.generated(random, scales_down, worker, &deadline_);
    };
  }
  if (!has_blueprints) return {};
  for (Champion& champion : champions_) {
    if (!champion.blueprint || champion.value <= 1.5 * champion.enlarged_value) continue;
    if (&champion != &champions_.front() && random_.chance(0.6)) continue;
    champion.enlarged_value = champion.value;
    return enlarged(*champion.blueprint);
  }
  return enlarged(most_promising());
}

Blueprint LargeInputs::most_promising() {
  constexpr int looks = 150;
  const Blueprint* best = nullptr;
  double best_promise = -1;
  for (int look = 0; look < looks; ++look) {
    const Blueprint& blueprint = legal_[random_.index(legal_.size())];
    double promise = 0;
    for (const Trait& trait : blueprint.traits(Scale::large)) {
      // There is time for only a few, so those with several notorious shapes must have their turn.
      if (trait.key.starts_with("showpiece ")) continue;
      const int uses = 1 + enlarged_traits_[trait.key];
      promise += trait.weight / (uses * uses * uses);
    }
    if (promise > best_promise) best = &blueprint, best_promise = promise;
  }
  return *best;
}

InputSeries::Maker LargeInputs::enlarged(const Blueprint& blueprint) {
  for (const Trait& trait : blueprint.traits(Scale::large)) ++enlarged_traits_[trait.key];
  // What kept one input smaller may have been its shapes rather than its sizes.
  const auto known = greatest_sizes_.find(blueprint.proportions());
  const std::int64_t size = known != greatest_sizes_.end() && random_.chance(0.8)
                                ? known->second
                                : InputMaker::greatest_size;
  return [this, blueprint, size, bytes = max_bytes_](Worker& worker) {
    return maker_.largest(blueprint, size, bytes, deadline_, worker);
  };
}

void LargeInputs::learn(const Trial& trial) {
  const Candidate& tried = trial.candidate;
  const bool was_large = are_large_.front();
  are_large_.pop_front();
  (was_large ? large_effort_s_ : middling_effort_s_) += trial.effort_s;
  if (trial.is_too_hard) lower_max_bytes(tried.bytes() * 2 / 3);
  if (!tried.blueprint) return;
  if (was_large) {
    if (!trial.is_legal) return;
    std::int64_t& greatest = greatest_sizes_[tried.blueprint->proportions()];
    greatest = std::max(greatest, tried.size);
    return;
  }
  planner_.learn(*tried.blueprint, trial.is_legal);
  if (!trial.is_legal || !tried.is_representative()) return;
  if (legal_.size() < max_kept_blueprints) legal_.push_back(*tried.blueprint);
  if (tried.is_contestant) crown(trial);
}

void LargeInputs::crown(const Trial& trial) {
  const std::array measures = measures_of(trial);
  for (std::size_t i = 0; i < measures.size(); ++i) {
    if (measures[i] <= champions_[i].value) continue;
    champions_[i].value = measures[i];
    champions_[i].blueprint = trial.candidate.blueprint;
  }
}

}  // namespace judge
