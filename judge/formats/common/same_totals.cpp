#include "judge/formats/common/same_totals.h"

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

}  // namespace

bool give_same_totals(const Suite& original, Credit credit, const ScoringCopy& copy) {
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
    for (const std::size_t origin : copy.origins) {
      TestResult& result = copied.emplace_back(results[origin]);
      if (copy.full_points > 0 && result.points)
        result.credit = *std::exchange(result.points, std::nullopt) / copy.full_points;
    }
    // An outcome that the original takes for a judge error has no total.
    const Tally total = tally(original.scoring, results, sample_grader);
    if (total.fault.empty() &&
        std::abs(total.score - tally(copy.scoring, copied, sample_grader).score) > 1e-9)
      return false;
  }
  return true;
}

}  // namespace judge
