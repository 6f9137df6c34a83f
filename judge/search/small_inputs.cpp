#include "judge/search/small_inputs.h"

#include <set>

#include "judge/search/inputs/edits.h"

namespace judge {
namespace {

constexpr std::size_t inputs_before_tests = 24;
constexpr std::size_t inputs_before_edits = 300;
constexpr std::size_t max_legal_blueprints = 256;
constexpr std::size_t max_corpus = 20'000;

}  // namespace

SmallInputs::SmallInputs(const InputMaker& maker, std::uint64_t seed)
    : maker_(maker), random_(Random(seed).bits()), planner_(maker.schema(), Scale::small) {
  if (maker.oracle().takes_new_inputs()) study_tests();
}

void SmallInputs::study_tests() {
  std::set<std::int64_t> extremes{0, 1};
  for (const TestCase* test : maker_.tests()) {
    const std::string start = read_at(test->input.open(), 0, 32 * max_bytes);
    TokenGrid grid = grid_of(start);
    std::set<std::int64_t> numbers{0};
    for (const Place place : integer_places(grid))
      numbers.insert(integer_in(grid[place.line][place.column]).value_or(0));
    extremes.insert({*numbers.begin(), *numbers.rbegin()});
    const bool is_small =
        test->input.size <= max_bytes || (corpus_.empty() && maker_.schema().empty());
    if (is_small && std::ssize(start) == test->input.size) {
      corpus_.push_back(std::make_shared<const Seed>(
          Seed{.grid = std::move(grid), .origin = "an edit of " + test->label.name}));
    }
  }
  boundary_values_.assign(extremes.begin(), extremes.end());
  // The two that are likeliest to be bounds are a third of the draws each.
  boundary_values_.insert(boundary_values_.end(), extremes.size(), *extremes.begin());
  boundary_values_.insert(boundary_values_.end(), extremes.size(), *extremes.rbegin());
}

InputSeries::Maker SmallInputs::next() {
  const bool composes = !maker_.schema().empty();
  const bool generates = maker_.has_generators() && maker_.oracle().takes_new_inputs();
  const bool has_new = composes || generates || !corpus_.empty();
  const std::vector<const TestCase*>& tests = maker_.tests();
  if ((++count_ > inputs_before_tests || !has_new) && next_test_ < tests.size() &&
      tests[next_test_]->input.size <= max_bytes) {
    return [test = tests[next_test_++]](Worker& /*worker*/) {
      return Candidate{.origin = "the test " + test->label.name, .test = test};
    };
  }
  if (!has_new) return {};
  if (generates && ((generating_credit_s_ > 0 && random_.chance(composes ? 0.01 : 0.05)) ||
                    (!composes && corpus_.empty()))) {
    return [this, random = Random(random_.bits())](Worker& worker) mutable {
      Candidate candidate = maker_.generated(random, true, worker);
      if (!candidate.is_probed) candidate.text.clear();
      return candidate;
    };
  }
  if (composes && (count_ < inputs_before_edits || corpus_.empty() || random_.chance(0.5)))
    return composed();
  return edited();
}

InputSeries::Maker SmallInputs::composed() {
  // The first are the least, which need no shrinking.
  const auto most = std::min<std::int64_t>(1 + static_cast<std::int64_t>(count_) / 16,
                                           random_.pick({4, 6, 6, 8, 8, 12, 12, 24}));
  std::int64_t size = random_.integer((most + 1) / 2, most);
  while (size > 1 && random_.chance(std::min(0.995, 4 * hardness_[size]))) --size;
  Blueprint blueprint = legal_.empty() || random_.chance(0.4)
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
  return [this, seed = corpus_[corpus_.size() - 1 - random_.index(among)],
          random = Random(random_.bits())](Worker& worker) mutable {
    if (seed->draft && random.chance(0.9))
      return maker_.edited(*seed->draft, seed->compared, random, worker);
    std::vector<std::int64_t> values = boundary_values_;
    if (!seed->compared.empty() && random.chance(0.3)) {
      const auto [a, b] = random.pick(seed->compared);
      values = {a, b, static_cast<std::int64_t>(static_cast<std::uint64_t>(a) - b)};
    }
    return Candidate{.text = text_of(judge::edited(seed->grid, values, random)),
                     .origin = seed->origin};
  };
}

void SmallInputs::learn(const Trial& trial) {
  const Candidate& tried = trial.candidate;
  generating_credit_s_ += (maker_.schema().empty() ? 0.3 : 0.02) * trial.effort_s;
  if (tried.is_generated) generating_credit_s_ -= trial.effort_s;
  const bool is_useful = trial.is_legal && !trial.is_too_hard;
  if (tried.blueprint) {
    planner_.learn(*tried.blueprint, is_useful);
    if (trial.is_legal)
      hardness_[tried.size] += ((trial.is_too_hard ? 1 : 0) - hardness_[tried.size]) / 16;
    if (is_useful && legal_.size() < max_legal_blueprints) {
      legal_.push_back(*tried.blueprint);
    } else if (is_useful) {
      legal_[random_.index(legal_.size())] = *tried.blueprint;
    }
  }
  if (!is_useful || tried.bytes() > max_bytes) return;
  // Where no program is traced, a sample of the inputs has to do.
  const bool is_traced =
      std::ranges::any_of(trial.coverage, [](auto& one) { return one != nullptr; });
  const bool is_kept = is_traced ? novelty_.add(trial) : random_.chance(0.02);
  if (!is_kept || tried.test != nullptr || corpus_.size() == max_corpus) return;
  Seed seed{grid_of(tried.text), tried.draft, {}, tried.origin};
  for (const auto& coverage : trial.coverage) {
    if (!coverage) continue;
    std::ranges::copy_if(coverage->operands, std::back_inserter(seed.compared),
                         [](const Operands& pair) { return pair[0] != pair[1]; });
  }
  corpus_.push_back(std::make_shared<const Seed>(std::move(seed)));
}

}  // namespace judge
