#include "judge/model/scoring.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace judge {
namespace {

// Three thirds must make a whole, or a perfect submission would fall short of full marks.
double without_rounding_noise(double score, double points) {
  if (std::abs(score - points) < 1e-9 * std::max(1.0, score)) return points;
  const double rounded = std::round(score * 1e6) / 1e6;
  return std::abs(score - rounded) < 1e-14 * score ? rounded : score;
}

std::string fault_in(const Group& group, double score) {
  if (!std::isfinite(score)) {
    return fmt::format("{} is unbounded, so the checker must write score.txt", group.name);
  }
  if (score <= group.points) return {};
  return fmt::format("the score of {} is {}, above its maximum of {}", group.name, score,
                     group.points);
}

// What is wrong with the checker's score for an accepted test of the group; empty if nothing is.
std::string fault_in_test(const Group& group, const TestResult& test, double most) {
  if (group.aggregate == Aggregate::whole) {
    const bool is_scored = test.points || test.credit != 1;
    return is_scored ? "a score, but the group is pass-fail" : "";
  }
  // A checker may have rounded a maximum such as 100 / 3 upwards.
  if (!test.points || *test.points <= most * (1 + 1e-6)) return {};
  return fmt::format("the score {}, above the test's maximum of {}", *test.points, most);
}

bool counts_score(const Group& group, double most) {
  return !group.ignores_scores && (most > 0 || !group.zero_stays_zero);
}

// What an accepted test earns of the `most` that it is worth.
double earned_by(const TestResult& test, const Group& group, double most) {
  if (!counts_score(group, most)) return most;
  const double earned = test.points.value_or(most * test.credit);
  return group.rounds_down && test.credit < 1 ? std::floor(earned) : earned;
}

Verdict verdict_in(const Group& group, const TestResult& test) {
  const bool falls_short =
      group.needs_full_credit && test.verdict == Verdict::accepted && test.credit < 1;
  return falls_short ? Verdict::wrong_answer : test.verdict;
}

bool needs_any_of(const Group& group, const std::set<std::string>& names) {
  return std::any_of(group.needs.begin(), group.needs.end(),
                     [&](const std::string& name) { return names.contains(name); });
}

double weighted_mean(const std::vector<Member>& members) {
  double sum = 0;
  double weight = 0;
  for (const Member& member : members) {
    sum += member.score * member.weight;
    weight += member.weight;
  }
  return weight > 0 ? sum / weight : 0;
}

class Scorer {
 public:
  Scorer(const std::vector<TestResult>& tests, const GroupGrader& grader)
      : tests_(tests), grader_(grader) {}

  Member score(const Group& group) {
    const bool is_barred = needs_any_of(group, failed_);
    const Member outcome = is_barred ? Member{} : judge_members(group, members_of(group));
    if (is_barred || is_failure(outcome.verdict)) failed_.insert(group.name);
    if (fault_.empty() && group.counts) fault_ = fault_in(group, outcome.score);
    return outcomes_[&group] = outcome;
  }

  Member outcome_of(const Group* group) { return outcomes_[group]; }
  const std::string& fault() const { return fault_; }

 private:
  std::vector<Member> members_of(const Group& group) {
    std::vector<Member> members;
    const auto has_stopped = [&] {
      return group.stops_at_failure && !members.empty() && is_failure(members.back().verdict);
    };
    for (const std::size_t index : group.tests) {
      const TestResult& test = tests_[index];
      const double weight = group.weights.empty() ? 1 : group.weights[members.size()];
      const double most = group.test_points * (group.aggregate == Aggregate::sum ? weight : 1);
      const bool passed = test.verdict == Verdict::accepted;
      members.push_back({verdict_in(group, test),
                         passed ? earned_by(test, group, most) : group.failed_test_points, weight});
      if (passed && group.checks_scores && counts_score(group, most))
        check_score(group, test, most, members.size());
      // Partial credit stops nothing, since a later test may earn less.
      if (group.stops_at_failure && is_failure(test.verdict)) break;
    }
    for (const Group& subgroup : group.groups) {
      if (has_stopped()) break;
      const Member member = score(subgroup);
      if (subgroup.counts || group.is_custom) members.push_back(member);
    }
    return members;
  }

  void check_score(const Group& group, const TestResult& test, double most, std::size_t number) {
    const std::string fault = fault_in_test(group, test, most);
    if (!fault_.empty() || fault.empty()) return;
    fault_ = fmt::format("the checker gave test {} of {} {}", number, group.name, fault);
  }

  Member judge_members(const Group& group, std::vector<Member> members) const {
    Verdict first_failure = Verdict::accepted;
    bool any_passed = false;
    std::vector<double> scores;
    for (const Member& member : members) {
      if (is_failure(member.verdict) && !is_failure(first_failure)) first_failure = member.verdict;
      any_passed |= member.verdict == Verdict::accepted;
      scores.push_back(member.score);
    }
    if (!any_passed && !is_failure(first_failure)) return {};

    if (group.is_custom && grader_) {
      std::erase_if(members,
                    [](const Member& member) { return member.verdict == Verdict::skipped; });
      const Member said = grader_(group, members);
      return {said.verdict,
              is_failure(said.verdict) ? 0 : without_rounding_noise(said.score, group.points)};
    }

    const bool passes = !is_failure(first_failure) || group.pass_rule == PassRule::always ||
                        (group.pass_rule == PassRule::any_member && any_passed);
    const double earned = group.aggregate == Aggregate::whole ? group.points
                          : group.aggregate == Aggregate::average
                              ? weighted_mean(members)
                              : combine(group.aggregate, scores);
    const double score = passes || group.scores_when_failed ? earned : 0;
    return {passes ? Verdict::accepted : first_failure,
            without_rounding_noise(score, group.points)};
  }

  const std::vector<TestResult>& tests_;
  const GroupGrader& grader_;
  std::set<std::string> failed_;
  std::map<const Group*, Member> outcomes_;
  std::string fault_;
};

// Marks the tests of `group` that matter. Returns whether the group has certainly failed.
bool mark_tests(const Group& group, const std::vector<TestResult>& tests,
                std::set<std::string>& failed_groups, std::vector<bool>& matters) {
  if (needs_any_of(group, failed_groups)) {
    failed_groups.insert(group.name);
    return false;
  }
  bool member_failed = false;
  for (const std::size_t index : group.tests) {
    if (member_failed && group.stops_at_failure) break;
    matters[index] = true;
    member_failed |= is_failure(tests[index].verdict);
  }
  for (const Group& subgroup : group.groups) {
    if (member_failed && group.stops_at_failure) break;
    member_failed |= mark_tests(subgroup, tests, failed_groups, matters) && subgroup.counts;
  }
  const bool failed =
      member_failed && !group.is_custom && group.pass_rule == PassRule::every_member;
  if (failed) failed_groups.insert(group.name);
  return failed;
}

}  // namespace

double combine(Aggregate aggregate, const std::vector<double>& scores) {
  if (scores.empty()) return 0;
  const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
  switch (aggregate) {
    case Aggregate::min:
      return *std::min_element(scores.begin(), scores.end());
    case Aggregate::max:
      return *std::max_element(scores.begin(), scores.end());
    case Aggregate::average:
      return sum / static_cast<double>(scores.size());
    case Aggregate::sum:
    case Aggregate::whole:
      break;
  }
  return sum;
}

Tally tally(const Group& root, const std::vector<TestResult>& tests, const GroupGrader& grader) {
  Scorer scorer(tests, grader);
  const Member whole = scorer.score(root);
  Tally total{whole.verdict, whole.score, {}, scorer.fault()};
  for (const Group* group : shown_groups(root)) {
    const Member outcome = scorer.outcome_of(group);
    total.groups.push_back({group->name, outcome.verdict, outcome.score, group->points});
  }
  return total;
}

std::vector<bool> tests_that_matter(const Group& root, const std::vector<TestResult>& tests) {
  std::vector<bool> matters(tests.size());
  std::set<std::string> failed_groups;
  mark_tests(root, tests, failed_groups, matters);
  return matters;
}

}  // namespace judge
