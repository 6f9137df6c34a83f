#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "judge/config/numbers.h"
#include "judge/formats/kattis/groups.h"
#include "judge/model/scoring.h"

namespace judge {
namespace {

// The keys of testdata.yaml, which a folder inherits one by one.
struct LegacyRules {
  bool stops_at_failure = true;
  double accept_score = 1;
  double reject_score = 0;
  double highest_score = unbounded;
  Aggregate aggregate = Aggregate::sum;
  PassRule pass_rule = PassRule::every_member;
  bool ignores_sample = false;
  bool is_custom = false;
  ConfigNode flags{};
};

void read_grader_flags(const ConfigNode& flags, LegacyRules& rules) {
  static const std::map<std::string, Aggregate> aggregates{{"sum", Aggregate::sum},
                                                           {"avg", Aggregate::average},
                                                           {"min", Aggregate::min},
                                                           {"max", Aggregate::max}};
  rules.aggregate = Aggregate::sum;
  rules.ignores_sample = false;
  bool accepts_always = false;
  bool accepts_any = false;
  for (const std::string& flag : flags.words()) {
    if (aggregates.contains(flag)) {
      rules.aggregate = aggregates.at(flag);
    } else if (flag == "worst_error" || flag == "first_error" || flag == "no_errors") {
      accepts_always = false;
    } else if (flag == "always_accept") {
      accepts_always = true;
    } else if (flag == "accept_if_any_accepted") {
      accepts_any = true;
    } else if (flag == "ignore_sample") {
      rules.ignores_sample = true;
    } else if (!rules.is_custom) {
      flags.refuse(fmt::format("the default grader has no flag \"{}\"", flag));
    }
  }
  rules.pass_rule = accepts_any ? PassRule::any_member : PassRule::every_member;
  if (accepts_always) rules.pass_rule = PassRule::always;
}

double top_of_range(const ConfigNode& range) {
  const std::vector<std::string> ends = range.words();
  const auto low = ends.size() == 2 ? number_from(ends[0]) : std::nullopt;
  const auto high = ends.size() == 2 ? number_from(ends[1]) : std::nullopt;
  if (!low || !high || *low > *high) range.refuse("expected the least and the greatest score");
  return *high;
}

LegacyRules with_own_rules(LegacyRules rules, const ConfigNode& settings) {
  if (const auto policy = settings["on_reject"]) {
    rules.stops_at_failure = policy.one_of({"break", "continue"}) == "break";
  }
  if (const auto score = settings["accept_score"]) rules.accept_score = score.number();
  if (const auto score = settings["reject_score"]) rules.reject_score = score.number();
  if (const auto range = settings["range"]) rules.highest_score = top_of_range(range);
  if (const auto grading = settings["grading"])
    rules.is_custom = grading.one_of({"default", "custom"}) == "custom";
  if (const auto flags = settings["grader_flags"]) rules.flags = flags;
  read_grader_flags(ConfigNode(rules.flags), rules);
  return rules;
}

class LegacyGroups {
 public:
  LegacyGroups(bool checker_scores, const std::vector<TestSpec>& tests)
      : checker_scores_(checker_scores), tests_(tests) {}

  Group read(const DataFolder& folder, const LegacyRules& inherited) const {
    const LegacyRules rules = with_own_rules(inherited, folder.settings);
    Group group = group_with(folder.name, rules);
    std::size_t next = folder.first_test;
    for (const DataFolder& below : folder.folders) {
      for (; next < below.first_test; ++next) add_test(group, next, rules);
      group.groups.push_back(read(below, rules));
      group.groups.back().counts = !(rules.ignores_sample && below.name == "sample");
      next = below.end_test;
    }
    for (; next < folder.end_test; ++next) add_test(group, next, rules);
    group.points = rules.is_custom ? rules.highest_score
                                   : std::min(rules.highest_score, best_score(group, rules));
    group.is_custom = rules.is_custom;
    if (rules.is_custom) group.grader_arguments = rules.flags.words();
    return group;
  }

 private:
  static Group group_with(const std::string& name, const LegacyRules& rules) {
    return {.name = name,
            .test_points = rules.accept_score,
            .failed_test_points = rules.reject_score,
            .aggregate = rules.aggregate,
            .pass_rule = rules.pass_rule,
            .stops_at_failure = rules.stops_at_failure};
  }

  // Our groups judge their tests before their subgroups. To keep its turn, a test that follows a
  // subgroup becomes a subgroup itself.
  void add_test(Group& group, std::size_t test, const LegacyRules& rules) const {
    if (group.groups.empty()) return group.tests.push_back(test);
    Group single = group_with(tests_[test].name, rules);
    single.points = best_test_score(rules);
    single.pass_rule = PassRule::every_member;
    single.scores_when_failed = true;
    single.tests = {test};
    group.groups.push_back(std::move(single));
  }

  double best_test_score(const LegacyRules& rules) const {
    if (checker_scores_) return unbounded;
    return std::max(rules.accept_score, rules.reject_score);
  }

  double best_score(const Group& group, const LegacyRules& rules) const {
    std::vector<double> scores(group.tests.size(), best_test_score(rules));
    for (const Group& subgroup : group.groups) {
      if (subgroup.counts) scores.push_back(subgroup.points);
    }
    return combine(group.aggregate, scores);
  }

  bool checker_scores_;
  const std::vector<TestSpec>& tests_;
};

}  // namespace

Group legacy_scoring_of(const DataFolder& data, bool checker_scores,
                        const std::vector<TestSpec>& tests) {
  return LegacyGroups(checker_scores, tests).read(data, {});
}

}  // namespace judge
