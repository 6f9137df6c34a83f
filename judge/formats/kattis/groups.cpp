#include "judge/formats/kattis/groups.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/config/numbers.h"

namespace judge {
namespace {

constexpr double usual_points = 100;

// The first setting with one of these keys, at any depth.
ConfigNode find_setting(const DataFolder& folder, const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    if (ConfigNode setting = folder.settings[key]) return setting;
  }
  for (const DataFolder& below : folder.folders) {
    if (ConfigNode setting = find_setting(below, keys)) return setting;
  }
  return {};
}

ConfigNode find_2025_setting(const DataFolder& folder) {
  return find_setting(folder, {"max_score", "score_aggregation", "require_pass"});
}

std::vector<std::size_t> tests_below(const DataFolder& folder) {
  std::vector<std::size_t> tests(folder.end_test - folder.first_test);
  std::iota(tests.begin(), tests.end(), folder.first_test);
  return tests;
}

Group all_or_nothing(const DataFolder& folder, double points) {
  return {.name = folder.name,
          .points = points,
          .aggregate = Aggregate::whole,
          .tests = tests_below(folder)};
}

// Of the default grader's flags, these would change a pass-fail verdict.
void warn_of_grader_flags(const DataFolder& folder, Problem& problem) {
  const ConfigNode flags = folder.settings["grader_flags"];
  for (const std::string& flag : flags.words()) {
    if (flag != "ignore_sample" && flag != "always_accept" && flag != "accept_if_any_accepted")
      continue;
    problem.remarks.warnings.push_back(
        fmt::format("{}: {} is not used: without \"type: scoring\", every test must pass",
                    flags.place(), flag));
  }
  for (const DataFolder& below : folder.folders) warn_of_grader_flags(below, problem);
}

Group pass_fail_scoring(const DataFolder& data) {
  Group root{.name = data.name, .points = usual_points, .aggregate = Aggregate::whole};
  for (const DataFolder& folder : data.folders) {
    root.groups.push_back(all_or_nothing(folder, folder.name == "secret" ? usual_points : 0));
  }
  return root;
}

void ignore_scores(Group& group) {
  group.ignores_scores = true;
  for (Group& below : group.groups) ignore_scores(below);
}

// The rules of 2025-09: max_score, score_aggregation and require_pass.
class ScoredGroups {
 public:
  Group read(const DataFolder& data) {
    Group root{.name = data.name, .aggregate = Aggregate::sum};
    root.stops_at_failure = false;
    root.scores_when_failed = true;
    refuse_scoring_in({.name = data.name, .settings = data.settings});
    if (data.folders.size() > 1) {
      refuse_scoring_in(data.folders.front());
      root.groups.push_back(all_or_nothing(data.folders.front(), 0));
      root.groups.back().counts = false;
    }
    root.groups.push_back(read_secret(data.folders.back()));
    root.points = root.groups.back().points;
    return root;
  }

 private:
  static void refuse_scoring_in(const DataFolder& folder) {
    if (const ConfigNode setting = find_2025_setting(folder)) {
      setting.refuse("only data/secret and the groups directly in it may have this key");
    }
  }

  static bool has_groups(const DataFolder& secret) {
    std::size_t grouped = 0;
    for (const DataFolder& folder : secret.folders) {
      if (folder.has_settings_file) grouped += folder.end_test - folder.first_test;
    }
    if (grouped > 0 && grouped < secret.end_test - secret.first_test) {
      throw UsageError(shown(secret.path) + " has both groups and other tests; put every test " +
                       "in a folder with a test_group.yaml");
    }
    return grouped > 0;
  }

  Group read_secret(const DataFolder& folder) {
    Group secret = read_settings(folder, usual_points, Aggregate::sum);
    if (!has_groups(folder)) return with_tests(secret, folder);
    const bool is_whole = secret.aggregate == Aggregate::whole;
    secret.stops_at_failure = is_whole;
    secret.scores_when_failed = !is_whole;
    for (const DataFolder& below : folder.folders) {
      Group group = with_tests(read_settings(below, unbounded, Aggregate::whole), below);
      if (std::isinf(group.points) && !std::isinf(secret.points)) refuse_unbounded(below);
      if (is_whole && group.aggregate != Aggregate::whole)
        below.settings["score_aggregation"].refuse(
            "secret is pass-fail, so its groups must be too");
      // A group that is barred counts as failed, and so takes all of a pass-fail secret with it.
      if (is_whole && std::count(group.needs.begin(), group.needs.end(), "sample") > 0) {
        secret.needs = {"sample"};
      }
      if (group.aggregate == Aggregate::whole) requirable_.push_back(group.name);
      secret.groups.push_back(std::move(group));
    }
    return secret;
  }

  Group read_settings(const DataFolder& folder, double points, Aggregate aggregate) const {
    Group group{.name = folder.name, .points = points, .aggregate = aggregate};
    if (const auto max = folder.settings["max_score"]) {
      group.points = max.text() == "unbounded" ? unbounded : max.number(0, 1e15);
    }
    if (const auto mode = folder.settings["score_aggregation"]) {
      const std::string name = mode.one_of({"pass-fail", "sum", "min"});
      group.aggregate = name == "sum" ? Aggregate::sum : Aggregate::min;
      if (name == "pass-fail") group.aggregate = Aggregate::whole;
    }
    if (group.aggregate == Aggregate::whole && std::isinf(group.points)) refuse_unbounded(folder);
    for (const ConfigNode& need : folder.settings["require_pass"].as_list()) {
      if (std::count(requirable_.begin(), requirable_.end(), need.text()) == 0) {
        need.refuse(fmt::format("\"{}\" is not an earlier pass-fail group; {}", need.text(),
                                suggestion(need.text(), requirable_)));
      }
      group.needs.push_back(need.text());
    }
    return group;
  }

  static Group with_tests(Group group, const DataFolder& folder) {
    for (const DataFolder& below : folder.folders) refuse_scoring_in(below);
    group.tests = tests_below(folder);
    group.test_points = group.points;
    group.checks_scores = true;
    if (group.aggregate == Aggregate::sum) {
      group.test_points /= static_cast<double>(group.tests.size());
      group.stops_at_failure = false;
      group.scores_when_failed = true;
    }
    return group;
  }

  [[noreturn]] static void refuse_unbounded(const DataFolder& folder) {
    throw UsageError(shown(folder.path / "test_group.yaml") + " needs a number as max_score");
  }

  std::vector<std::string> requirable_{"sample"};
};

}  // namespace

Group scoring_of(const DataFolder& data, const Metadata& metadata, Problem& problem) {
  const ConfigNode key_of_2025 = find_2025_setting(data);
  if (!metadata.is_scoring) {
    if (key_of_2025) key_of_2025.refuse("this needs \"type: scoring\" in problem.yaml");
    const ConfigNode score = find_setting(data, {"accept_score", "reject_score", "range"});
    if (score) score.refuse("this needs \"type: scoring\" in problem.yaml");
    warn_of_grader_flags(data, problem);
    return pass_fail_scoring(data);
  }
  // Packages that declare 2023-07-draft use either set of keys.
  const ConfigNode legacy_key = find_setting(
      data, {"on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"});
  if (legacy_key && key_of_2025) {
    key_of_2025.refuse("this cannot be mixed with the legacy key at " + legacy_key.place());
  }
  const bool is_legacy = metadata.version == FormatVersion::legacy;
  if (!legacy_key && (key_of_2025 || !is_legacy)) {
    return ScoredGroups().read(data);
  }
  const bool has_checker = !problem.task.uses_builtin_checker();
  Group root =
      legacy_scoring_of(data, has_checker && metadata.checker_may_score, problem.data.tests);
  if (has_checker && metadata.ignores_scores) ignore_scores(root);
  return root;
}

}  // namespace judge
