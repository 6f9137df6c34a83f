#include "judge/audit/stress/stress.h"

#include "judge/audit/stress/minimize.h"
#include "judge/base/text.h"

namespace judge {
namespace {

constexpr double least_shrinking_s = 10;
constexpr std::size_t few_tokens = 12;
constexpr std::size_t second_search_inputs = 2000;

}  // namespace

StressOutcome stress(Workshop& workshop, const Referee& referee, const Supply& supply,
                     const Program& program, const Deadline& deadline) {
  SearchOutcome searched = search(workshop, referee, supply, {program}, SIZE_MAX, deadline);
  StressOutcome outcome{std::move(searched.finds.front()), searched.trials, deadline.spent_s()};
  if (!outcome.find) {
    outcome.tests_not_reached = supply.test_count() - searched.tests_tried;
    return outcome;
  }

  const Deadline shrinking(std::max(least_shrinking_s, deadline.left_s()));
  const auto shrunk = [&](Counterexample find) {
    const Stage stage(workshop.progress, "shrinking", 1);
    return minimized(std::move(find), program, referee, shrinking, 0);
  };
  Counterexample best = shrunk(std::move(*outcome.find));
  // Shrinking can end in a corner, where no single step helps although a smaller failure exists.
  const std::size_t tokens = words_of(best.input).size();
  if (tokens > few_tokens && best.result.verdict != Verdict::time_limit) {
    searched =
        search(workshop, referee, supply.tiny_only(), {program}, second_search_inputs, shrinking);
    if (std::optional<Counterexample>& find = searched.finds.front()) {
      Counterexample other = shrunk(std::move(*find));
      if (words_of(other.input).size() < tokens) best = std::move(other);
    }
  }
  outcome.find = std::move(best);
  return outcome;
}

}  // namespace judge
