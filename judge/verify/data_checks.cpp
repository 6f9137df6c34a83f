#include "judge/verify/data_checks.h"

#include <fmt/format.h>

#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/problem/testdata/test_maker.h"
#include "judge/verify/bounds.h"

namespace judge {
namespace {

// A group's own validator arguments may give it bounds of its own.
std::vector<InputStats> stats_in(const Group& group, const Suite& suite,
                                 const Validators& validators, Worker& worker) {
  std::vector<InputStats> stats;
  for (const std::size_t index : group.tests) {
    const TestCase& test = suite.tests[index];
    stats.push_back(
        group.validator_arguments.empty()
            ? test.stats
            : validators
                  .validate(
                      {test.input, {{.arguments = group.validator_arguments}}, test.label.name},
                      Caching::reuse, worker)
                  .stats);
  }
  return stats;
}

// Groups that only list their tests do not say what bounds they have, so those are taken as a
// whole.
std::vector<Group> groups_to_cover(const Problem& problem, const Suite& suite) {
  Group whole;
  for (std::size_t test = 0; test < suite.tests.size(); ++test) whole.tests.push_back(test);
  if (!problem.policy.assigns_groups) return {whole};
  std::vector<Group> configured = suite.scoring.groups;
  configured.resize(problem.scoring.groups.size());
  // Nor does a list of names say what bounds a group has.
  const auto is_by_name = [](const Group& group) { return !group.name_patterns.empty(); };
  if (std::erase_if(configured, is_by_name) > 0) configured.push_back(whole);
  return configured;
}

// As a module of one of the problem's programs.
bool is_imported(const fs::path& file, const ProblemTools& tools) {
  std::vector<const Tool*> all = tools.task.programs();
  for (const auto& generator : tools.generators) all.push_back(&generator.second);
  for (const Tool& validator : tools.validators) all.push_back(&validator);
  return std::any_of(all.begin(), all.end(), [&](const Tool* tool) {
    const Source& source = tool->source;
    return std::any_of(source.files.begin(), source.files.end(), [&](const auto& used) {
      return is_within(source.folder / used.first, file);
    });
  });
}

// The same for tests that differ only in name.
std::string content_of(const TestCase& test) {
  return key_of({test.input.hash, test.answer.hash, hash_of_extras(test),
                 key_of(test.checker_options.words())});
}

using ContentsByGroup = std::map<std::string, std::set<std::string>>;

// The tests that each group asks a solution to pass: its own, and those of the groups it needs.
void collect_contents(const Group& group, const Suite& suite, std::set<std::string> contents,
                      ContentsByGroup& found) {
  for (const std::string& need : group.needs)
    contents.insert(found[need].begin(), found[need].end());
  std::set<std::string> all = contents;
  for (const std::size_t test : group.tests) all.insert(content_of(suite.tests[test]));
  for (const Group& subgroup : group.groups) {
    collect_contents(subgroup, suite, contents, found);
    all.insert(found[subgroup.name].begin(), found[subgroup.name].end());
  }
  found[group.name] = std::move(all);
}

bool is_named_for_samples(const Group& group) {
  const std::string name = lower_case(group.name);
  return name.find("sample") != std::string::npos || name.find("example") != std::string::npos;
}

bool scores_alike(const Group& a, const Group& b) {
  return a.aggregate == b.aggregate && a.pass_rule == b.pass_rule && a.weights == b.weights &&
         a.is_custom == b.is_custom && a.grader_arguments == b.grader_arguments;
}

}  // namespace

Check check_duplicates(const Problem& problem, const Suite& suite) {
  Check check{"duplicates", count_of(suite.tests.size(), "input") + " compared"};
  std::map<std::string, std::string> first_names;
  for (const TestCase& test : suite.tests) {
    const auto [first, is_new] = first_names.emplace(content_of(test), test.label.name);
    if (is_new) continue;
    check.add(against_advice(problem.policy),
              fmt::format("{} is the same as {}", test.label.name, first->second));
  }
  return check;
}

Check check_groups(const Suite& suite) {
  std::vector<const Group*> groups = shown_groups(suite.scoring);
  std::erase_if(groups, [](const Group* group) { return !group->counts || group->points <= 0; });
  if (groups.size() < 2) return Check::skipped("groups", "there are no subtasks");
  Check check{"groups", count_of(groups.size(), "group") + " with points compared"};
  ContentsByGroup secret;
  collect_contents(suite.scoring, suite, {}, secret);
  for (const TestCase& test : suite.tests) {
    if (!test.label.is_sample) continue;
    for (auto& group : secret) group.second.erase(content_of(test));
  }
  for (auto at = groups.begin(); at != groups.end(); ++at) {
    const Group& group = **at;
    const auto twin = std::find_if(groups.begin(), at, [&](const Group* earlier) {
      return secret[earlier->name] == secret[group.name] && scores_alike(*earlier, group);
    });
    if (secret[group.name].empty()) {
      if (is_named_for_samples(group)) continue;
      check.add(
          Check::Status::warning,
          fmt::format("the group {} has only samples, so printing their answers earns its points",
                      group.name));
    } else if (twin != at) {
      check.add(
          Check::Status::warning,
          fmt::format("the group {} has the same secret tests as {}; add one that tells them apart",
                      group.name, (*twin)->name));
    }
  }
  return check;
}

Check check_generators(const Problem& problem, const ProblemTools& tools) {
  if (problem.data.generators.empty())
    return Check::skipped("generators",
                          std::ranges::all_of(problem.data.recipes, &Recipe::is_composed)
                              ? "there are none to run"
                              : "a package's are run only once");
  Check check{"generators",
              count_of(problem.data.recipes.size(), "recipe") + " run twice, with the same result"};
  for (const fs::path& generator : problem.data.generators) {
    if (tools.generators.contains(generator) || is_imported(generator, tools)) continue;
    check.add(Check::Status::failed,
              fmt::format("no recipe uses {}; add one, or remove it",
                          generator.lexically_relative(problem.origin.root).string()));
  }
  return check;
}

Check check_bounds(const Problem& problem, const Suite& suite, const Validators& validators,
                   Worker& worker) {
  Check check{"bounds"};
  std::size_t bounds = 0;
  for (const Group& group : groups_to_cover(problem, suite)) {
    const BoundCoverage coverage =
        cover_bounds(stats_in(group, suite, validators, worker), group.when);
    bounds += coverage.bounds;
    for (const MissedBound& missed : coverage.missed) {
      check.add(against_advice(problem.policy),
                fmt::format("no test{} has {} = {}; the nearest is {}",
                            group.name.empty() ? "" : " of the group " + group.name, missed.name,
                            format_number(missed.bound), format_number(missed.nearest)));
    }
  }
  if (bounds == 0)
    return Check::skipped(
        "bounds",
        "only a validator written with validator.h, validation.h or testlib.h reports them");
  check.summary = fmt::format("{} of {} reached", bounds - check.findings.size(), bounds);
  return check;
}

}  // namespace judge
