#include "judge/model/group.h"

#include <cmath>

namespace judge {

Group sum_of(std::vector<Group> groups) {
  Group root{.name = "",
             .aggregate = Aggregate::sum,
             .stops_at_failure = false,
             .scores_when_failed = true};
  for (const Group& group : groups) root.points += group.points;
  // Six sixths must make a whole.
  if (const double whole = std::round(root.points); std::abs(root.points - whole) < 1e-9)
    root.points = whole;
  root.groups = std::move(groups);
  return root;
}

void let_each_test_count(Group& group, Aggregate aggregate) {
  group.aggregate = aggregate;
  group.stops_at_failure = false;
  group.scores_when_failed = true;
}

std::vector<const Group*> shown_groups(const Group& root) {
  std::vector<const Group*> shown;
  if (root.groups.empty() || !root.tests.empty()) shown.push_back(&root);
  for (const Group& group : root.groups) {
    const std::vector<const Group*> below = shown_groups(group);
    shown.insert(shown.end(), below.begin(), below.end());
  }
  return shown;
}

}  // namespace judge
