#include "judge/search/small_inputs.h"

#include <set>

#include "judge/base/text.h"
#include "judge/search/inputs/edits.h"

namespace judge {
namespace {

constexpr std::size_t inputs_before_tests = 24;
constexpr std::size_t inputs_before_edits = 300;
constexpr std::size_t max_legal_blueprints = 256;
constexpr std::size_t max_corpus = 20'000;
constexpr std::size_t max_answer_kinds = 24;
constexpr std::size_t max_seeds_of_kind = 64;
constexpr std::size_t legal_before_presuming = 500;
constexpr std::size_t max_drafted_tests = 8;

// Once there are `most`, a new one takes the place of any.
template <typename Item>
void keep_some(std::vector<Item>& kept, const Item& item, std::size_t most, Random& random) {
  if (kept.size() < most) return kept.push_back(item);
  kept[random.index(kept.size())] = item;
}

}  // namespace

SmallInputs::SmallInputs(const InputMaker& maker, std::uint64_t seed,
                         std::span<const InputDraft> first)
    : maker_(maker),
      random_(Random(seed).bits()),
      planner_(maker.schema(), Scale::small),
      waiting_(first.begin(), first.end()) {
  if (maker.oracle().takes_new_inputs()) study_tests();
}

void SmallInputs::study_tests() {
  std::set<std::int64_t> extremes{0, 1};
  for (const TestCase* test : maker_.tests()) {
    const std::string start = read_at(test->input.open(), 0, 32 * max_bytes);
    const TokenGrid grid = grid_of(start);
    std::set<std::int64_t> numbers{0};
    for (const Place place : integer_places(grid))
      numbers.insert(integer_in(grid[place.line][place.column]).value_or(0));
    extremes.insert({*numbers.begin(), *numbers.rbegin()});
    const bool is_small =
        test->input.size <= max_bytes || (corpus_.empty() && maker_.schema().empty());
    if (is_small && std::ssize(start) == test->input.size) {
      const auto draft = [&](Worker& worker) { return maker_.draft_of(start, worker); };
      Seed seed{.text = start, .origin = "an edit of " + test->label.name};
      if (drafts_of_tests_.size() < max_drafted_tests)
        seed.draft = drafts_of_tests_[test] = maker_.engine().executor.run(draft);
      corpus_.push_back(std::make_shared<const Seed>(std::move(seed)));
    }
  }
  boundary_values_.assign(extremes.begin(), extremes.end());
  // The two that are likeliest to be bounds are a third of the draws each.
  boundary_values_.insert(boundary_values_.end(), extremes.size(), *extremes.begin());
  boundary_values_.insert(boundary_values_.end(), extremes.size(), *extremes.rbegin());
}

InputSeries::Maker SmallInputs::next() {
  parents_.emplace_back();
  Maker maker = choose();
  if (!maker) parents_.pop_back();
  if (!maker || !may_presume_ || legal_in_a_row_ < legal_before_presuming || count_ % 16 == 0)
    return maker;
  return [make = std::move(maker), most = maker_.oracle().scope().max_bytes](Worker& worker) {
    Candidate candidate = make(worker);
    candidate.is_presumed_legal =
        candidate.draft && candidate.test == nullptr && candidate.bytes() <= most;
    return candidate;
  };
}

InputSeries::Maker SmallInputs::choose() {
  const bool composes = !maker_.schema().empty();
  const bool generates = maker_.has_generators() && maker_.oracle().takes_new_inputs();
  const bool has_new = composes || generates || !corpus_.empty();
  const std::vector<const TestCase*>& tests = maker_.tests();
  if ((++count_ > inputs_before_tests || !has_new) && next_test_ < tests.size() &&
      tests[next_test_]->input.size <= max_bytes) {
    const TestCase* const test = tests[next_test_++];
    return [test, draft = drafts_of_tests_[test]](Worker& /*worker*/) {
      return Candidate{.origin = "the test " + test->label.name, .test = test, .draft = draft};
    };
  }
  if (!has_new) return {};
  if (!waiting_.empty()) {
    Maker maker = [this, draft = std::move(waiting_.front())](Worker& worker) {
      return maker_.finished(draft, false, worker);
    };
    waiting_.pop_front();
    return maker;
  }
  if (generates && ((generating_credit_s_ > 0 && random_.chance(composes ? 0.01 : 0.05)) ||
                    (!composes && corpus_.empty()))) {
    return [this, random = Random(random_.bits())](Worker& worker) mutable {
      Candidate candidate = maker_.generated(random, true, worker);
      if (!candidate.is_probed) candidate.text.clear();
      return candidate;
    };
  }
  const double composing = std::clamp(0.4 + composed_yield_ - edited_yield_, 0.2, 0.7);
  if (composes && (count_ < inputs_before_edits || corpus_.empty() || random_.chance(composing)))
    return composed();
  return edited();
}

InputSeries::Maker SmallInputs::composed() {
  // The first are the least, which need no shrinking.
  const auto most = std::min<std::int64_t>(1 + static_cast<std::int64_t>(count_) / 16,
                                           random_.pick({4, 6, 6, 8, 8, 12, 12, 24}));
  std::int64_t size = random_.integer((most + 1) / 2, most);
  while (size > 1 && random_.chance(std::min(0.995, 4 * hardness_[size]))) --size;
  Blueprint blueprint = random_.chance(0.12) ? planner_.plain(random_)
                        : legal_.empty() || random_.chance(0.4)
                            ? planner_.draw(random_)
                            : planner_.varied(random_.pick(legal_), random_);
  return [this, size, blueprint = std::move(blueprint)](Worker& worker) {
    Candidate candidate = maker_.composed(blueprint, size, worker);
    if (candidate.bytes() > maker_.oracle().scope().max_bytes)
      candidate = maker_.composed(blueprint, size / 3, worker);
    return candidate;
  };
}

InputSeries::Maker SmallInputs::edited() {
  // The latest have come the closest.
  const std::size_t among = random_.chance(0.5) ? corpus_.size() : (corpus_.size() + 7) / 8;
  std::shared_ptr<const Seed>& chosen = parents_.back();
  chosen = corpus_[corpus_.size() - 1 - random_.index(among)];
  if (!by_answer_.empty() && random_.chance(0.5)) {
    const auto kind = static_cast<std::ptrdiff_t>(random_.index(by_answer_.size()));
    chosen = random_.pick(std::next(by_answer_.begin(), kind)->second);
  }
  return [this, seed = chosen, random = Random(random_.bits())](Worker& worker) mutable {
    std::vector<Operands> unequal = seed->compared;
    std::erase_if(unequal, [](const Operands& pair) { return pair[0] == pair[1]; });
    if (seed->draft && random.chance(0.95))
      return maker_.edited(*seed->draft, unequal, random, worker);
    std::vector<std::int64_t> values = boundary_values_;
    if (!unequal.empty() && random.chance(0.3)) {
      const auto [a, b] = random.pick(unequal);
      values = {a, b, static_cast<std::int64_t>(static_cast<std::uint64_t>(a) - b)};
    }
    return Candidate{.text = text_of(judge::edited(grid_of(seed->text), values, random)),
                     .origin = seed->origin};
  };
}

void SmallInputs::learn(const Trial& trial) {
  const Candidate& tried = trial.candidate;
  generating_credit_s_ += (maker_.schema().empty() ? 0.3 : 0.02) * trial.effort_s;
  if (tried.is_generated) generating_credit_s_ -= trial.effort_s;
  if (tried.blueprint) learn_blueprint(trial);
  if (tried.draft && !tried.is_presumed_legal && tried.bytes() <= maker_.oracle().scope().max_bytes)
    legal_in_a_row_ = trial.is_legal ? legal_in_a_row_ + 1 : 0;
  const std::shared_ptr<const Seed> parent = std::move(parents_.front());
  parents_.pop_front();
  double& yield = parent ? edited_yield_ : composed_yield_;
  if (parent || tried.blueprint) yield += ((trial.is_legal ? 1 : 0) - yield) / 256;
  if (!trial.is_legal || trial.is_too_hard || tried.bytes() > max_bytes) return;

  // Where no program is traced, a sample of the inputs has to do.
  const bool is_traced =
      std::ranges::any_of(trial.coverage, [](auto& one) { return one != nullptr; });
  const bool is_new = is_traced ? novelty_.add(trial) : random_.chance(0.02);
  const std::shared_ptr<const Seed> seed = seed_of(trial);
  if (is_new && tried.test == nullptr && corpus_.size() < max_corpus) corpus_.push_back(seed);
  if (parent && parent->draft && seed->draft && random_.chance(0.3)) {
    std::ranges::move(
        at_ties({*parent->draft, parent->compared}, {*seed->draft, seed->compared}, random_),
        std::back_inserter(waiting_));
  }

  // An edit of a text would crowd out the drafts, which can be edited far better.
  if (!seed->draft && !maker_.schema().empty()) return;
  const std::string kind = join(kinds_of_answer(trial.answer, maker_.keywords()), " ");
  if (by_answer_.size() == max_answer_kinds && !by_answer_.contains(kind)) return;
  keep_some(by_answer_[kind], seed, max_seeds_of_kind, random_);
}

void SmallInputs::learn_blueprint(const Trial& trial) {
  const Candidate& tried = trial.candidate;
  const bool is_useful = trial.is_legal && !trial.is_too_hard;
  planner_.learn(tried.blueprint.value(), is_useful);
  if (trial.is_legal)
    hardness_[tried.size] += ((trial.is_too_hard ? 1 : 0) - hardness_[tried.size]) / 16;
  if (is_useful) keep_some(legal_, tried.blueprint.value(), max_legal_blueprints, random_);
}

std::shared_ptr<const SmallInputs::Seed> SmallInputs::seed_of(const Trial& trial) {
  const Candidate& tried = trial.candidate;
  Seed seed{tried.text, tried.draft, {}, tried.origin};
  if (tried.test != nullptr) {
    seed.text = tried.test->input.text();
    seed.origin = "an edit of " + tried.test->label.name;
  }
  for (const auto& coverage : trial.coverage) {
    if (coverage)
      seed.compared.insert(seed.compared.end(), coverage->operands.begin(),
                           coverage->operands.end());
  }
  return std::make_shared<const Seed>(std::move(seed));
}

}  // namespace judge
