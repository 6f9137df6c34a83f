#include "judge/verify/time_ranges.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "judge/model/scoring.h"

namespace judge {
namespace {

bool meets_expectations(const Solution& solution, const Result& result) {
  return std::ranges::none_of(solution.expectations, [&](const Expectation& expectation) {
    return unmet(expectation, result).has_value();
  });
}

bool can_be_rescored(const SolutionRun& run, const Suite& suite) {
  return !suite.task.group_grader && meets_expectations(run.solution, run.result);
}

// A run that timed out, or was skipped, is taken to be right once it has the time.
Result under_limit(double limit, const std::vector<std::size_t>& tests, const Result& real,
                   const Group& scoring) {
  Result result = real;
  for (const std::size_t index : tests) {
    TestResult& test = result.tests[index];
    const bool fits = share_of_limit(test, real.limits) <= limit;
    if (limit < 1 && !fits) test.verdict = Verdict::time_limit;
    if (limit > 1 && fits && test.verdict == Verdict::time_limit) test = {Verdict::accepted};
  }
  std::vector<TestResult> scored = result.tests;
  for (TestResult& test : scored) {
    if (test.verdict == Verdict::skipped) test.verdict = Verdict::accepted;
  }
  Tally total = tally(scoring, scored);
  result.score = total.score;
  result.groups = std::move(total.groups);
  return result;
}

// Only `tests` get the other limits. A result changes only at their times, so those are searched.
LimitRange range_where(const std::function<bool(const Result&)>& holds,
                       const std::vector<std::size_t>& tests, const SolutionRun& run,
                       const Group& scoring) {
  std::vector<double> in_time;
  std::vector<double> too_slow;
  for (const std::size_t index : tests) {
    const TestResult& test = run.result.tests[index];
    const double share = share_of_limit(test, run.result.limits);
    if (test.verdict == Verdict::time_limit && std::isfinite(share)) too_slow.push_back(share);
    if (test.verdict != Verdict::time_limit && share > 0) in_time.push_back(std::min(share, 1.0));
  }
  const auto holds_at = [&](double limit) {
    return holds(under_limit(limit, tests, run.result, scoring));
  };
  std::ranges::sort(in_time, std::greater());
  std::ranges::sort(too_slow);
  const auto low = std::ranges::partition_point(
      in_time, [&](double share) { return holds_at(std::nextafter(share, 0)); });
  const auto high = std::ranges::partition_point(too_slow, holds_at);

  LimitRange range;
  if (low != in_time.end()) range.low = *low;
  if (high != too_slow.end()) range.high = *high;
  return range;
}

bool was_cut_short(const SolutionRun& run, const TimeMargins& margins) {
  const double stop = 0.99 * headroom_for(run.solution, margins);
  return std::ranges::any_of(run.result.tests, [&](const TestResult& test) {
    return test.verdict == Verdict::skipped || share_of_limit(test, run.result.limits) >= stop;
  });
}

}  // namespace

double share_of_limit(const TestResult& test, const Limits& limits) {
  const double share = test.cpu_ms / 1000 / limits.time_s;
  const bool was_idle = test.verdict == Verdict::time_limit && share < 1;
  return was_idle ? std::numeric_limits<double>::infinity() : share;
}

std::optional<LimitRange> limits_that_hold(const std::vector<SolutionRun>& runs, const Suite& suite,
                                           const TimeMargins& margins) {
  std::vector<std::size_t> tests(suite.tests.size());
  std::iota(tests.begin(), tests.end(), 0);
  LimitRange all;
  for (const SolutionRun& run : runs) {
    if (run.solution.expectations.empty()) continue;
    if (!can_be_rescored(run, suite)) return std::nullopt;
    const auto holds = [&](const Result& result) {
      return meets_expectations(run.solution, result);
    };
    const LimitRange own = range_where(holds, tests, run, suite.scoring);
    all.low = std::max(all.low, own.low);
    if (own.high < all.high) all = {all.low, own.high, was_cut_short(run, margins)};
  }
  return all;
}

std::vector<GroupRange> limits_by_group(const SolutionRun& run, const Suite& suite) {
  std::vector<GroupRange> ranges;
  if (!is_partial(run.solution) || !can_be_rescored(run, suite)) return ranges;
  const std::vector<Expectation>& expectations = run.solution.expectations;
  // Where nothing says which groups it should earn, those that it earns now are meant.
  const bool is_vague = std::ranges::none_of(expectations, [](const Expectation& expectation) {
    return expectation.score || expectation.tests;
  });
  const std::vector<const Group*> groups = shown_groups(suite.scoring);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const GroupResult& now = run.result.groups.at(i);
    const auto holds = [&](const Result& result) {
      const GroupResult& then = result.groups.at(i);
      // Its tests may be in other groups too, which answer for themselves.
      if (then.score == now.score && is_failure(then.verdict) == is_failure(now.verdict))
        return true;
      if (is_vague && (then.score > 0) != (now.score > 0)) return false;
      return meets_expectations(run.solution, result);
    };
    const bool is_declared =
        !now.name.empty() && std::ranges::count(expectations, now.name, &Expectation::group) > 0;
    ranges.push_back(
        {now.name, range_where(holds, groups[i]->tests, run, suite.scoring), is_declared});
  }
  return ranges;
}

}  // namespace judge
