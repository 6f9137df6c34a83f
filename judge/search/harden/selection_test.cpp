#include "judge/search/harden/selection.h"

#include "judge/base/text.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

const Trait path{"path", 10, "a path"};
const Trait star{"star", 9, "a star"};
const Trait heavy{"heavy", 5, "great weights"};

std::vector<std::string> reasons_in(Selection& selection) {
  std::vector<std::string> reasons;
  while (const auto choice = selection.take(1.5)) {
    std::vector<std::string> clauses;
    std::ranges::transform(choice->reasons, std::back_inserter(clauses), &Trait::description);
    reasons.push_back(join(clauses, "; "));
  }
  return reasons;
}

TEST(Selection, TakesWhatAddsMostAndStopsWhenNothingDoes) {
  Selection selection(0);
  for (const Merits& merits : {Merits{{path}}, {{star, heavy}}, {{path, heavy}}, {{heavy}}})
    selection.add(merits);
  EXPECT_THAT(reasons_in(selection), ElementsAre("a path; great weights", "a star"));
}

TEST(Selection, LeavesOutWhatATestHasAndTriesAnotherForWhatFailed) {
  Selection selection(0);
  for (const Merits& merits : {Merits{{path}}, {{star, heavy}}, {{star}}}) selection.add(merits);
  selection.cover("path");
  selection.give_back(selection.take(1.5).value_or(Selection::Choice{}).index);
  EXPECT_THAT(reasons_in(selection), ElementsAre("a star"));
}

TEST(Selection, CountsTheBranchesThatAreNew) {
  const auto branch = [](std::uint32_t place) { return InputFeature(InputFeature::branch, place); };
  Selection selection(200);
  selection.add({{}, {branch(1), branch(2), branch(3)}});
  selection.add({{}, {branch(1), branch(2)}});
  selection.add({{}, {branch(4)}});
  selection.cover(Merits{{}, {branch(1), branch(4)}});
  EXPECT_EQ(reasons_in(selection).at(0), "1 new way through the accepted solutions");
}

TEST(Selection, TakesAWantedTraitBeforeABetterOne) {
  Selection selection(0);
  for (const Merits& merits : {Merits{{path}}, {{heavy}}}) selection.add(merits);
  EXPECT_EQ(selection.take(0, "heavy").value_or(Selection::Choice{}).index, 1);
  EXPECT_FALSE(selection.take(0, "heavy"));
}

}  // namespace
}  // namespace judge
