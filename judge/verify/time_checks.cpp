#include "judge/verify/time_checks.h"

#include <fmt/format.h>

#include <cmath>

#include "judge/base/text.h"
#include "judge/problem/testdata/time_limit.h"

namespace judge {
namespace {

// A time that should be well under the limit, or well over it, as a share of the limit.
struct Pace {
  std::string solution;
  double share;
  Check::Status if_close;
  std::vector<std::string> groups{};  // For a partial solution.
};

// Fastest first.
std::vector<Pace> paces_of(const std::vector<SolutionRun>& runs, TimeRole role,
                           Check::Status if_close) {
  std::vector<Pace> paces;
  for (const SolutionRun& run : runs) {
    const Result& result = run.result;
    if (run.solution.time_role != role || result.verdict == Verdict::compile_error ||
        result.verdict == Verdict::judge_error)
      continue;
    Pace& pace = paces.emplace_back(Pace{run.solution.name, 0, if_close});
    for (const TestResult& test : result.tests)
      pace.share = std::max(pace.share, share_of_limit(test, result.limits));
  }
  std::ranges::sort(paces, {}, &Pace::share);
  return paces;
}

// Groups that share the deciding test are named together.
void add_pace(std::vector<Pace>& paces, Pace pace) {
  const auto same = std::ranges::find_if(paces, [&](const Pace& other) {
    return other.solution == pace.solution && other.share == pace.share;
  });
  if (same == paces.end()) return paces.push_back(std::move(pace));
  same->if_close = std::max(same->if_close, pace.if_close);
  same->groups.push_back(pace.groups.front());
}

std::string in_groups(const Pace& pace) {
  const std::string names = join(pace.groups, ", ");
  if (names.empty()) return "";
  return fmt::format(" in the group{} {}", pace.groups.size() > 1 ? "s" : "", names);
}

// The roundest limit with room above the accepted time, and below the slow one.
std::optional<double> limit_between(double accepted_s, double slow_s, TimeMargins margins) {
  for (const double resolution_s : {margins.resolution_s, 0.5, 0.1}) {
    margins.resolution_s = resolution_s;
    const double limit_s = time_limit_above(accepted_s, margins);
    if (limit_s * margins.below_too_slow <= slow_s) return std::round(limit_s * 1000) / 1000;
  }
  return std::nullopt;
}

// Rounded inwards, but never so as to leave out the present limit.
LimitRange in_seconds(const LimitRange& range, double limit_s) {
  return {std::min(limit_s, std::ceil(100 * range.low * limit_s) / 100),
          std::max(limit_s, std::floor(100 * range.high * limit_s) / 100), range.may_go_higher};
}

std::string range_text(const LimitRange& range_s) {
  if (std::isinf(range_s.high)) return fmt::format("from {:g} s up", range_s.low);
  return fmt::format("from {:g} s to {}{:g} s", range_s.low,
                     range_s.may_go_higher ? "at least " : "", range_s.high);
}

class TimeLimitChecker {
 public:
  TimeLimitChecker(const Problem& problem, const Suite& suite, const std::vector<SolutionRun>& runs)
      : margins_(problem.limits.margins),
        limit_s_(suite.limits.time_s),
        fast_(paces_of(runs, TimeRole::fast_enough, against_advice(problem.policy))),
        slow_(paces_of(runs, TimeRole::too_slow, against_advice(problem.policy))),
        has_accepted_(!fast_.empty()),
        check_{"time_limit", summary()} {
    for (const SolutionRun& run : runs) {
      for (const auto& [group, limits, is_declared] : limits_by_group(run, suite)) {
        const auto status = is_declared ? against_advice(problem.policy) : Check::Status::warning;
        if (limits.low > 0) add_pace(fast_, {run.solution.name, limits.low, status, {group}});
        if (std::isfinite(limits.high))
          add_pace(slow_, {run.solution.name, limits.high, status, {group}});
      }
    }
  }

  TimeLimitCheck check() && {
    if (fast_.empty() && slow_.empty())
      return {Check::skipped("time_limit", "no accepted or slow solution was run")};
    const double fast_s = check_fast();
    const double slow_s = check_slow();
    // A run that was stopped does not say what limit it would need.
    if (check_.findings.empty() || !has_accepted_ || fast_s > 1.2 * limit_s_) return {check_};
    const std::optional<double> suggested_s = limit_between(fast_s, slow_s, margins_);
    check_.add(check_.status(), suggested_s
                                    ? fmt::format("try a time limit of {:g} s", *suggested_s)
                                    : "no time limit leaves room on both sides; add tests that are "
                                      "harder for the slow solutions");
    return {check_, suggested_s};
  }

 private:
  std::string summary() const {
    std::string text = fmt::format("{:g} s", limit_s_);
    if (!fast_.empty())
      text += fmt::format("; accepted solutions use up to {:.0f}% of it",
                          std::ceil(100 * fast_.back().share));
    if (!slow_.empty() && slow_.front().share >= margins_.below_too_slow)
      text += fmt::format(", slow ones over {:.0f}%", 100 * margins_.below_too_slow);
    return text;
  }

  // Gives the longest time that must fit.
  double check_fast() {
    double longest = 0;
    for (const Pace& pace : fast_) {
      longest = std::max(longest, pace.share);
      if (pace.share * margins_.above_accepted <= 1) continue;
      check_.add(pace.if_close,
                 fmt::format("{} uses {:.0f}% of the limit{}; {} should stay under {:.0f}%",
                             pace.solution, 100 * pace.share, in_groups(pace),
                             pace.groups.empty() ? "an accepted solution" : "to pass there, it",
                             100 / margins_.above_accepted));
    }
    return longest * limit_s_;
  }

  // Gives the shortest time that lacks room.
  double check_slow() {
    double shortest = std::numeric_limits<double>::infinity();
    for (const Pace& pace : slow_) {
      if (pace.share >= margins_.below_too_slow) continue;
      shortest = std::min(shortest, pace.share);
      check_.add(pace.if_close,
                 fmt::format("{} needs only {:.0f}% of the limit{}; {} should need {:.0f}%",
                             pace.solution, 100 * pace.share, in_groups(pace),
                             pace.groups.empty() ? "a slow solution" : "to fail there, it",
                             100 * margins_.below_too_slow));
    }
    return shortest * limit_s_;
  }

  TimeMargins margins_;
  double limit_s_;
  std::vector<Pace> fast_;
  std::vector<Pace> slow_;
  bool has_accepted_;
  Check check_;
};

}  // namespace

TimeLimitCheck check_time_limit(const Problem& problem, const Suite& suite,
                                const std::vector<SolutionRun>& runs) {
  TimeLimitCheck time = TimeLimitChecker(problem, suite, runs).check();
  if (time.check.is_skipped) return time;
  if (const std::optional<LimitRange> range =
          limits_that_hold(runs, suite, problem.limits.margins)) {
    time.range_s = in_seconds(*range, suite.limits.time_s);
    time.check.summary += "; expectations hold " + range_text(*time.range_s);
  }
  return time;
}

}  // namespace judge
