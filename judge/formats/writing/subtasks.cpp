#include "judge/formats/writing/subtasks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "judge/base/text.h"

namespace judge {
namespace {

using TestSet = std::set<std::size_t>;

TestSet tests_below(const Group& group) {
  TestSet tests(group.tests.begin(), group.tests.end());
  for (const Group& below : group.groups) {
    if (below.counts) tests.merge(tests_below(below));
  }
  return tests;
}

// Whether what it writes down scores as the tree does is tested on the finished package.
class Flattener {
 public:
  explicit Flattener(PackageDraft& draft) : draft_(draft) {}

  void add(Group group) {
    TestSet& required = required_[group.name] = tests_below(group);
    for (const std::string& need : group.needs)
      required.insert(required_[need].begin(), required_[need].end());
    if (group.is_custom) custom_.insert(group.name);
    if (!group.counts || is_idle(group)) return;

    std::vector<Group> parts = std::exchange(group.groups, {});
    const std::size_t members =
        group.tests.size() + std::ranges::count(parts, true, &Group::counts);
    if (group.is_custom && !parts.empty())
      draft_.refuse(fmt::format("its grader scores the groups in {}, and not tests", group.name));
    const bool is_indivisible = group.aggregate == Aggregate::whole ||
                                (members > 1 && !group.is_custom &&
                                 (group.aggregate == Aggregate::min ||
                                  (draft_.credit == Credit::none && !group.scores_when_failed &&
                                   group.pass_rule == PassRule::every_member)));
    if (is_indivisible) {
      if (!parts.empty() || group.aggregate != Aggregate::min) group.test_points = group.points;
      group.groups = std::exchange(parts, {});
      const TestSet tests = tests_below(group);
      group = {.name = group.name,
               .points = group.points,
               .test_points = group.test_points,
               .needs = group.needs,
               .tests = {tests.begin(), tests.end()}};
    }
    if (!group.tests.empty()) add_subtask(group);
    for (Group& part : parts) {
      part.needs.insert(part.needs.end(), group.needs.begin(), group.needs.end());
      add(std::move(part));
    }
  }

 private:
  // Such as samples. Most formats would count the points that the checker gives there.
  bool is_idle(const Group& group) const {
    if (draft_.credit != Credit::points || draft_.target.holds(Feature::worthless_groups))
      return false;
    return group.zero_stays_zero && group.points == 0 &&
           std::ranges::none_of(shown_groups(draft_.suite.scoring), [&](const Group* other) {
             return std::ranges::count(other->needs, group.name) > 0;
           });
  }

  void add_subtask(Group group) {
    if (!group.weights.empty() && std::ranges::all_of(group.weights, std::logical_not())) {
      group.weights.clear();
      group.test_points = 0;
    }
    if (group.aggregate == Aggregate::sum && !group.is_custom && draft_.credit != Credit::points) {
      const std::vector<double> points = points_of_tests(group);
      const double sum = std::accumulate(points.begin(), points.end(), 0.0);
      if (sum < group.points - 1e-9) group.points = sum;
    }
    if (draft_.credit != Credit::points && !group.is_custom && group.aggregate != Aggregate::sum)
      group.points = group.test_points = std::min(group.points, group.test_points);
    const auto is_custom = [&](const std::string& name) { return custom_.contains(name); };
    if (draft_.credit == Credit::none && group.aggregate == Aggregate::min &&
        std::ranges::none_of(group.needs, is_custom)) {
      group.tests.assign(required_[group.name].begin(), required_[group.name].end());
      group.needs.clear();
    }
    group.name = subtask_name(group.name);
    std::ranges::transform(group.needs, group.needs.begin(), subtask_name);
    draft_.subtasks.push_back(std::move(group));
  }

  PackageDraft& draft_;
  std::map<std::string, TestSet> required_;  // The tests that must pass for a group to pass.
  std::set<std::string> custom_;
};

}  // namespace

std::string subtask_name(const std::string& group) {
  return group.starts_with("secret/") ? group.substr(7) : group.empty() ? "tests" : group;
}

bool ignores_credit(const Group& root) {
  if (root.aggregate == Aggregate::whole) return true;
  return (root.tests.empty() || root.ignores_scores) &&
         std::ranges::all_of(root.groups, ignores_credit);
}

bool may_give_credit(const PackageDraft& draft, const Tool& tool) {
  const bool is_last = &tool == draft.suite.task.last_judge();
  return draft.credit != Credit::none &&
         tool.credit.kind.value_or(is_last ? draft.credit : Credit::none) != Credit::none;
}

void find_subtasks(PackageDraft& draft) { Flattener(draft).add(draft.suite.scoring); }

bool is_pass_fail(const PackageDraft& draft) {
  if (draft.subtasks.size() != 1 || draft.credit != Credit::none) return false;
  const Group& only = draft.subtasks.front();
  return only.points == 100 && only.aggregate == Aggregate::min && !only.is_custom &&
         only.tests.size() == draft.suite.tests.size();
}

bool adds_tests_up(const Group& subtask) {
  return !subtask.is_custom &&
         (subtask.aggregate == Aggregate::sum || subtask.aggregate == Aggregate::average);
}

std::vector<double> points_of_tests(const Group& subtask) {
  std::vector<double> points = subtask.weights;
  points.resize(subtask.tests.size(), 1);
  const double divisor =
      subtask.aggregate == Aggregate::sum ? 1 : std::accumulate(points.begin(), points.end(), 0.0);
  for (double& weight : points) weight = weight * subtask.test_points / divisor;
  return points;
}

void turn_points_into_shares(PackageDraft& draft) {
  if (draft.credit != Credit::points) return;
  std::set<double> maximums;
  for (const Group& subtask : draft.subtasks) {
    const bool is_sum = subtask.aggregate == Aggregate::sum && !subtask.is_custom;
    for (const double most : is_sum ? points_of_tests(subtask) : std::vector{subtask.test_points})
      maximums.insert(most);
  }
  maximums.erase(0);
  if (maximums.size() != 1)
    draft.refuse(
        "its checker gives points, of which the tests are worth different numbers; let it give a "
        "share from 0 to 1");
  draft.credit = Credit::share;
  draft.full_points = *maximums.begin();
}

void require_no_needs(const PackageDraft& draft, const Group& subtask) {
  if (!subtask.needs.empty())
    draft.refuse(fmt::format(
        "the group {} needs {}, which the format can say only of groups that are all or nothing",
        subtask.name, subtask.needs.front()));
}

}  // namespace judge
