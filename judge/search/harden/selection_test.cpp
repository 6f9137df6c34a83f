#include "judge/search/harden/selection.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

const Trait path{"path", 10, "a path"};
const Trait star{"star", 9, "a star"};
const Trait heavy{"heavy", 5, "great weights"};

std::vector<std::string> reasons_in(Selection& selection) {
  std::vector<std::string> reasons;
  while (const auto choice = selection.take()) reasons.push_back(choice->reason);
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
  selection.give_back(selection.take().value_or(Selection::Choice{}).index);
  EXPECT_THAT(reasons_in(selection), ElementsAre("a star"));
}

TEST(Selection, CountsTheBehavioursThatAreNew) {
  Selection selection(6);
  selection.add({{}, {1, 2, 3}});
  selection.add({{}, {1}});
  selection.cover(Merits{{}, {1}});
  EXPECT_THAT(reasons_in(selection), ElementsAre("2 new ways through the accepted solutions"));
}

}  // namespace
}  // namespace judge
