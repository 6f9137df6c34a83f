#include "judge/formats/convert/same_totals.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "judge/base/text.h"
#include "judge/model/scoring.h"

namespace judge {
namespace {

// It stands in for any grader, since each member and argument changes what it gives.
Member sample_grader(const Group& group, const std::vector<Member>& members) {
  Member said{Verdict::accepted,
              static_cast<double>(join(group.grader_arguments, " ").size()) / 1e6};
  for (const Member& member : members) said.score += (member.score + 1) / 1e6;
  if (std::ranges::any_of(members, is_failure, &Member::verdict))
    said.verdict = Verdict::wrong_answer;
  return said;
}

Total total_of(const Group& root, const std::vector<TestResult>& tests) {
  const Tally total = tally(root, tests, sample_grader);
  const bool has_error = std::ranges::count(tests, Verdict::judge_error, &TestResult::verdict) > 0;
  return has_error || !total.fault.empty() ? std::nullopt : Total(total.score);
}

}  // namespace

Total Copy::original_total(const std::vector<TestResult>& tests) const {
  return total_of(original.scoring, tests);
}

Total Copy::total(const std::vector<TestResult>& tests) const {
  const Total usual = total_of(suite.scoring, tests);
  return usual && system.total != nullptr ? system.total(suite.scoring, tests) : usual;
}

bool Copy::agrees(Total there, Total here, const std::vector<TestResult>& tests) const {
  if (system.has_scores)
    return here && there ? std::abs(*here - *there) <= 1e-6 * std::max(1.0, *here) : here == there;
  // Such a system stops at other tests, so it need not meet a judge error, or may meet another.
  if (!here) return true;
  const bool is_right = there.value_or(0) > 0;
  const auto is_flawless = [](const TestResult& test) {
    return !is_failure(test.verdict) && test.credit == 1;
  };
  if (std::ranges::all_of(tests, is_flawless)) return is_right;
  return !is_right || credit == Credit::points || *here >= original.scoring.points;
}

bool Copy::has_same_totals() const {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the answer must repeat.
  const auto fraction = [&] { return std::uniform_real_distribution(0.0, 1.0)(random); };
  const std::size_t count = original.tests.size();
  for (int round = 0; round < 400; ++round) {
    const double share_failing =
        round % 4 * (round % 8 < 4 ? 0.5 / static_cast<double>(count) : 0.2);
    std::vector<TestResult> results(count);
    for (TestResult& result : results) {
      result.verdict = fraction() < share_failing ? Verdict::wrong_answer : Verdict::accepted;
      if (credit == Credit::points && round % 3 == 1) result.points = fraction();
      if (credit == Credit::share && round % 3 == 1) result.credit = fraction();
    }
    std::vector<TestResult> copied;
    for (const std::size_t origin : origins) {
      TestResult& result = copied.emplace_back(results[origin]);
      if (full_points > 0 && result.points)
        result.credit = *std::exchange(result.points, std::nullopt) / full_points;
    }
    // The original may take a made-up outcome for a judge error.
    const Total here = original_total(results);
    if (here && !agrees(total(copied), here, results)) return false;
  }
  return true;
}

}  // namespace judge
