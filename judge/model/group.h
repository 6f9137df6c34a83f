#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "judge/model/input_stats.h"

namespace judge {

// How the scores of a group's members become the group's. With `whole` they do not matter: a
// group that passes gets all of its points.
enum class Aggregate { min, sum, average, max, whole };

// When a group counts as passed.
enum class PassRule { every_member, any_member, always };

// A node of a problem's scoring. Its members are its tests, then its subgroups. A problem of
// config.json has a root that sums one level of groups; a package may nest deeper.
// The defaults describe a subtask: all of its points, or none.
struct Group {
  std::string name;
  double points = 0;       // The most that it can give; infinite if unbounded.
  double test_points = 0;  // What a passed test gives, times its checker's credit.
  double failed_test_points = 0;
  Aggregate aggregate = Aggregate::min;
  PassRule pass_rule = PassRule::every_member;
  bool stops_at_failure = true;  // Members after a failed one are skipped.
  bool scores_when_failed = false;
  bool checks_scores = false;        // A checker's score that a test cannot have is a judge error.
  bool counts = true;                // False for samples that are run but do not affect the parent.
  std::vector<std::string> needs{};  // Earlier groups that must pass for this one to be run.

  // What becomes of the scores that a checker gives to its own tests.
  bool needs_full_credit = false;  // A test with less has failed, though it earns its share.
  bool rounds_down = false;        // That share, to whole points.
  bool ignores_scores = false;     // A passed test earns all that it is worth.
  bool zero_stays_zero = false;    // As `ignores_scores`, for the tests that are worth nothing.

  bool is_custom = false;  // The task's group grader decides, and not `aggregate` and `pass_rule`.
  std::vector<std::string> grader_arguments{};
  bool lower_is_better = false;  // For the root.

  // Which tests a group of config.json takes: those that meet the conditions, that the validator
  // also accepts with these arguments, and whose names match a pattern, where there are any.
  Conditions when{};
  std::vector<std::string> validator_arguments{};
  std::vector<std::string> name_patterns{};
  bool takes_samples = true;
  std::vector<std::pair<std::string, double>> weight_patterns{};  // The last that matches counts.

  std::vector<std::size_t> tests{};  // Indices into the problem's tests, ascending.
  std::vector<double> weights{};     // Of those tests in an average or a sum, if they differ.
  std::vector<Group> groups{};
};

// A root that adds these up.
Group sum_of(std::vector<Group> groups);

// Makes every test of the group run and earn its own share, whatever the others get.
void let_each_test_count(Group& group, Aggregate aggregate);

// The groups that reports show, in order: all but those that only hold other groups.
std::vector<const Group*> shown_groups(const Group& root);

}  // namespace judge
