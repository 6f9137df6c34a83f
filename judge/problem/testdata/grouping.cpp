#include "judge/problem/testdata/grouping.h"

#include <fmt/format.h>

#include <set>

#include "judge/base/text.h"
#include "judge/problem/testdata/validation.h"

namespace judge {
namespace {

std::string about(const Suite& suite, const Group& group, const std::string& complaint) {
  return fmt::format("config.json: problems.{}.groups: \"{}\" {}", suite.problem, group.name,
                     complaint);
}

// Gives the group's tests their weights. Returns a pattern that matches none of its tests, if any.
std::optional<std::string> apply_patterns(const Suite& suite, Group& group) {
  const auto name_of = [&](std::size_t test) -> const std::string& {
    return suite.tests[test].label.name;
  };
  std::vector<std::string> patterns = group.name_patterns;
  if (!group.weight_patterns.empty()) group.weights.assign(group.tests.size(), 1);
  for (const auto& [pattern, weight] : group.weight_patterns) {
    patterns.push_back(pattern);
    for (std::size_t i = 0; i < group.tests.size(); ++i) {
      if (matches_glob(pattern, name_of(group.tests[i]))) group.weights[i] = weight;
    }
  }
  for (const std::string& pattern : patterns) {
    if (std::ranges::none_of(
            group.tests, [&](std::size_t test) { return matches_glob(pattern, name_of(test)); }))
      return pattern;
  }
  return std::nullopt;
}

std::string unknown_condition(const Suite& suite) {
  std::set<std::string> read;
  for (const TestCase& test : suite.tests) {
    for (const auto& fact : test.stats) read.insert(fact.first);
  }
  for (const Group& group : suite.scoring.groups) {
    for (const auto& condition : group.when) {
      if (read.contains(condition.first)) continue;
      const std::string hint = read.empty()
                                   ? "write one with validator.h or testlib.h"
                                   : suggestion(condition.first, {read.begin(), read.end()});
      return about(
          suite, group,
          fmt::format("depends on \"{}\", which no validator reports; {}", condition.first, hint));
    }
  }
  return "";
}

}  // namespace

bool belongs_to(const Group& group, const TestLabel& test, const InputStats& stats) {
  const auto matches = [&](const std::string& pattern) { return matches_glob(pattern, test.name); };
  if (!group.name_patterns.empty() && std::ranges::none_of(group.name_patterns, matches))
    return false;
  if ((test.is_sample && !group.takes_samples) || !meets(stats, group.when)) return false;
  if (group.validator_arguments.empty()) return true;
  const auto accepted = stats.find(acceptance_property(group.validator_arguments));
  return accepted != stats.end() && accepted->second.seen.low == 1;
}

std::string assign_groups(Suite& suite) {
  std::string complaint = unknown_condition(suite);
  Group ungrouped{.name = "(no group)"};
  Group samples{.name = "(samples)", .stops_at_failure = false, .counts = false};
  const bool leaves_samples_out = !std::ranges::all_of(suite.scoring.groups, &Group::takes_samples);
  for (std::size_t test = 0; test < suite.tests.size(); ++test) {
    bool has_group = false;
    for (Group& group : suite.scoring.groups) {
      if (!belongs_to(group, suite.tests[test].label, suite.tests[test].stats)) continue;
      group.tests.push_back(test);
      has_group = true;
    }
    if (!has_group)
      (leaves_samples_out && suite.tests[test].label.is_sample ? samples : ungrouped)
          .tests.push_back(test);
  }
  for (Group& group : suite.scoring.groups) {
    if (const auto pattern = apply_patterns(suite, group); pattern && complaint.empty()) {
      complaint = about(suite, group,
                        fmt::format("has no test that matches \"{}\"; names are like sample/1, "
                                    "manual/edge and generated/big-2",
                                    *pattern));
    }
    if (complaint.empty() && !group.weights.empty() && std::ranges::max(group.weights) == 0)
      complaint = about(suite, group, "gives every test the weight 0");
    if (!group.tests.empty() || !complaint.empty()) continue;
    const std::string wanted =
        group.when.empty() ? "that the validator accepts for it" : "with " + describe(group.when);
    complaint =
        about(suite, group, fmt::format("has no test; add one {}, or remove the group", wanted));
  }
  if (!samples.tests.empty()) suite.scoring.groups.push_back(std::move(samples));
  if (!ungrouped.tests.empty()) suite.scoring.groups.push_back(std::move(ungrouped));
  return complaint;
}

}  // namespace judge
