#include "judge/verify/solution_checks.h"

#include <fmt/format.h>

#include "judge/base/text.h"

namespace judge {
namespace {

// A package may give the folder another rule, or one of its solutions a score.
bool has_own_rule(const Solution& solution) {
  return !must_pass_every_test(solution) ||
         std::ranges::any_of(solution.expectations,
                             [](const Expectation& one) { return one.score.has_value(); });
}

bool lacks_due_marks(const SolutionRun& run, const Policy& policy) {
  return policy.expects_full_marks && lower_case(run.solution.name).starts_with("accepted/") &&
         !has_full_marks(run.result) && (policy.enforces_advice || !has_own_rule(run.solution));
}

}  // namespace

Check check_expectations(const SolutionRuns& solutions, const Policy& policy) {
  Check check{"solutions"};
  std::size_t as_declared = 0;
  for (const SolutionRun& run : solutions.runs) {
    std::optional<std::string> reason;
    for (const Expectation& expectation : run.solution.expectations) {
      if (!reason) reason = unmet(expectation, run.result);
    }
    if (run.result.verdict == Verdict::accepted && !run.result.message.empty()) {
      check.add(Check::Status::warning, fmt::format("{} {}; `judge score --save-best` records that",
                                                    run.solution.name, run.result.message));
    }
    if (reason) {
      const bool has_more = run.result.verdict == Verdict::compile_error;
      check.add(Check::Status::failed,
                fmt::format("{} {}{}", run.solution.name, *reason,
                            has_more ? ":\n" + head_of(run.result.message, 4, 400) : ""));
    } else if (lacks_due_marks(run, policy)) {
      check.add(against_advice(policy),
                fmt::format("{} scores {} of {}; an accepted solution should get full marks",
                            run.solution.name, format_score(run.result.score.value_or(0)),
                            format_score(run.result.max_score)));
    } else if (run.solution.expectations.empty()) {
      check.add(Check::Status::warning,
                run.solution.name + (policy.assigns_groups
                                         ? " is in no folder that says what it should get"
                                         : " has no expected result"));
    } else {
      ++as_declared;
    }
  }
  for (const IgnoredFile& passed : solutions.ignored)
    check.add(Check::Status::warning,
              fmt::format("{} was not run: {}", passed.path, passed.reason));

  check.summary = fmt::format("{} of {} get what they should", as_declared, solutions.runs.size());
  return check;
}

std::optional<std::string> only_failed_test(const Result& result) {
  std::vector<std::string> failed;
  for (std::size_t i = 0; i < result.tests.size(); ++i) {
    if (result.tests[i].verdict == Verdict::skipped) return std::nullopt;
    if (is_failure(result.tests[i].verdict)) failed.push_back(result.labels->at(i).name);
  }
  return failed.size() == 1 ? std::optional(failed.front()) : std::nullopt;
}

}  // namespace judge
