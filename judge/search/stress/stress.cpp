#include "judge/search/stress/stress.h"

#include "judge/base/text.h"
#include "judge/search/large_inputs.h"
#include "judge/search/minimize.h"
#include "judge/search/small_inputs.h"

namespace judge {
namespace {

constexpr double searching_share = 0.93;
constexpr std::size_t few_tokens = 12;
constexpr double second_search_effort_s = 1;

}  // namespace

Counterexample shrunk(Counterexample counterexample, Engine& engine, const InputMaker& maker,
                      const Suspect& suspect, const Deadline& deadline) {
  const Stage stage(engine.progress, "shrinking", 1);
  return engine.executor.run([&](Worker& worker) {
    Counterexample smaller =
        scaled_down(std::move(counterexample), suspect, maker, deadline, worker);
    // After that, each step would take as long as the time limit and gain little.
    if (smaller.result.verdict == Verdict::time_limit && smaller.blueprint &&
        std::ssize(smaller.input) > SmallInputs::max_bytes) {
      smaller.is_minimal = false;
      return smaller;
    }
    return minimized(std::move(smaller), suspect, maker.oracle(), deadline, worker);
  });
}

StressOutcome stress(Engine& engine, const InputMaker& maker, const Suspect& suspect,
                     std::uint64_t seed, const Deadline& deadline) {
  const auto search_from = [&](std::uint64_t first, std::int64_t max_bytes, double max_effort_s) {
    const Deadline searching(searching_share * deadline.left_s());
    SmallInputs small(maker, first);
    LargeInputs large(maker, first, searching);
    large.lower_max_bytes(max_bytes);
    return search(engine, maker.oracle(), {suspect}, {{&small, &large}, max_effort_s}, searching);
  };
  SearchOutcome searched = search_from(seed, INT64_MAX, std::numeric_limits<double>::infinity());
  StressOutcome outcome{.counterexample = std::move(searched.counterexamples.front()),
                        .trials = searched.trials,
                        .seconds = deadline.spent_s(),
                        .too_hard = searched.too_hard};
  if (!outcome.counterexample) {
    const bool skips_tests = searched.too_hard > 0;
    if (!skips_tests) outcome.tests_not_reached = maker.tests().size() - searched.tests_tried;
    return outcome;
  }

  // Shrinking can end in a corner, where no single step helps although a smaller failure exists.
  // And cutting a large input seldom leaves it legal, so a composed one is better to start from.
  Counterexample best = std::move(*outcome.counterexample);
  const auto search_again = [&] {
    if (words_of(head_of(best.input, 1000, 1000)).size() <= few_tokens && best.input.size() < 1000)
      return;
    if (best.result.verdict == Verdict::time_limit || !maker.oracle().takes_new_inputs()) return;
    searched = search_from(~seed, std::ssize(best.input) / 4, second_search_effort_s);
    std::optional<Counterexample>& other = searched.counterexamples.front();
    if (!other || other->input == best.input || other->result.verdict == Verdict::time_limit)
      return;
    other = shrunk(std::move(*other), engine, maker, suspect, deadline);
    if (other->input.size() < best.input.size()) best = std::move(*other);
  };
  const bool is_unwieldy = !best.blueprint && best.input.size() > 100 * kibibyte;
  if (is_unwieldy) search_again();
  if (!best.is_minimal) best = shrunk(std::move(best), engine, maker, suspect, deadline);
  if (!is_unwieldy) search_again();
  outcome.counterexample = std::move(best);
  return outcome;
}

}  // namespace judge
