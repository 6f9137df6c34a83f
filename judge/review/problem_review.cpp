#include "judge/review/problem_review.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text.h"
#include "judge/review/effects.h"
#include "judge/verify/solution_checks.h"
#include "judge/verify/tool_tests.h"

namespace judge {
namespace {

using Status = Remark::Status;

// A run that the base and the merged problem share is made once, so the noise in its time cannot
// move a score.
constexpr const char* shared_runs = "review";

// Each without the solution's name before it, and without a compiler's message after it.
std::vector<Check::Finding> findings_on(const SolutionRun& run, const Policy& policy) {
  std::vector<Check::Finding> findings = check_expectations({{run}, {}}, policy).findings;
  for (Check::Finding& finding : findings) {
    finding.message.erase(0, run.solution.name.size() + 1);
    finding.message.resize(std::min(finding.message.size(), finding.message.find(":\n")));
  }
  return findings;
}

std::optional<std::string> broken_promise(const SolutionRun& run, const Policy& policy) {
  for (Check::Finding& finding : findings_on(run, policy)) {
    if (finding.status == Check::Status::failed) return std::move(finding.message);
  }
  return std::nullopt;
}

std::vector<Mark> marks_of(const SolutionRuns& runs, const fs::path& folder) {
  std::vector<Mark> marks;
  for (const SolutionRun& run : runs.runs) {
    Mark& mark = marks.emplace_back(mark_of(run.result));
    mark.submission = (folder / mark.submission).lexically_normal();
  }
  return marks;
}

}  // namespace

std::vector<Solution> removed_solutions(const Problem& base, const Problem& merged) {
  std::vector<Solution> removed = base.jury.solutions;
  std::erase_if(removed, [&](const Solution& old) {
    return std::ranges::count(merged.jury.solutions, old.name, &Solution::name) > 0;
  });
  return removed;
}

// The copies share their files, so nothing may write to one.
Prepared ProblemReview::prepare_copy(const Problem& problem, bool validates) const {
  Prepared prepared = prepare(
      problem, reviewer_.engine,
      {.mode = PrepareOptions::Mode::check, .validates = validates, .warns_of_repairs = false});
  if (problem.origin.workspace && !fs::exists(problem.origin.workspace->lock()))
    prepared.changes.clear();
  return prepared;
}

const Prepared& ProblemReview::before() {
  return before_ ? *before_ : before_.emplace(prepare_copy(in_base_, false));
}

const Prepared& ProblemReview::after(const Problem& merged) {
  return after_ ? *after_ : after_.emplace(prepare_copy(merged, true));
}

std::string ProblemReview::path_of(const Result& result) const {
  return (folder_ / result.submission).lexically_normal();
}

std::string ProblemReview::adopt_inferred_limit(const Problem& merged) {
  const double old_s = before().suite.limits.time_s;
  const double new_s = after(merged).suite.limits.time_s;
  if (old_s == new_s) return "";
  inferred_limit_s_ = new_s;
  return fmt::format("the inferred time limit: {:g} s → {:g} s", old_s, new_s);
}

void ProblemReview::judge_changed(const ProposedSolutions& proposed) {
  std::vector<Solution> solutions = proposed.all;
  std::erase_if(solutions,
                [&](const Solution& one) { return !proposed.changed.contains(one.name); });
  if (solutions.empty()) return;
  before().require_locked();
  Suite suite = before().suite;
  suite.limits.time_s = inferred_limit_s_.value_or(suite.limits.time_s);
  SolutionRuns runs = run_solutions(reviewer_.engine, proposed.problem, solutions, suite, false);
  for (const IgnoredFile& file : runs.ignored)
    reviewer_.remark(Status::unjudged, (folder_ / file.path).lexically_normal(), file.reason);
  for (SolutionRun& run : runs.runs) {
    Result& result = run.result;
    result.problem = name_ == "." ? in_base_.id : name_;
    result.submission = path_of(result);
    const fs::path top = reviewer_.proposal.working_copy();
    result.command =
        reviewer_.options.command_for(in_base_.origin.workspace ? name_ : shown(top / name_ / ""),
                                      shown(top / result.submission));
    result.message = reviewer_.proposal.without_copies(result.message);
    result.whole_message = reviewer_.proposal.without_copies(result.whole_message);
    const std::vector<Check::Finding> findings = findings_on(run, in_base_.policy);
    if (findings.empty())
      reviewer_.remark(Status::passed, result.submission, "gets what it promises");
    for (const Check::Finding& finding : findings) {
      const bool has_failed = finding.status == Check::Status::failed;
      if (has_failed) failures_[run.solution.name] = reviewer_.found.remarks.size();
      reviewer_.remark(result.verdict == Verdict::judge_error ? Status::unjudged
                       : has_failed                           ? Status::failed
                                                              : Status::warning,
                       result.submission, safely_worded(finding.message, result));
    }
    if (reviewer_.options.hides_tests) hide_tests(result);
    reviewer_.found.results.push_back(std::move(result));
  }
}

void ProblemReview::judge_merged(const Problem& merged, const ProposedSolutions& proposed,
                                 std::vector<std::string> changes) {
  ChangedProblem& changed =
      reviewer_.found.problems.emplace_back(ChangedProblem{name_, std::move(changes)});
  const Suite& suite = after(merged).suite;
  // The branch may be the one that mends the base.
  const bool has_base = reviewer_.attempt(Status::warning, name_, in_the_base, [&] { before(); });
  remark_on_tests(merged, has_base);
  if (std::ranges::any_of(in_base_.jury.solutions, must_pass_every_test) &&
      std::ranges::none_of(merged.jury.solutions, must_pass_every_test))
    reviewer_.remark(Status::failed, name_, "once merged, no solution has to pass all its tests");

  Engine& engine = reviewer_.engine;
  const SolutionRuns new_runs =
      run_solutions(engine, merged, merged.jury.solutions, suite, false, shared_runs);
  SolutionRuns old_runs;
  if (has_base) {
    std::ranges::move(describe_tests(before().suite, suite), std::back_inserter(changed.changes));
    old_runs =
        run_solutions(engine, proposed.problem, proposed.all, before().suite, false, shared_runs);
    changed.before = marks_of(old_runs, folder_);
    changed.after = marks_of(new_runs, folder_);
  }
  remark_on_promises(new_runs, old_runs, proposed);
  remark_on_removed(merged);
}

// A branch may take out a test together with the wrong solution that shows its use.
void ProblemReview::remark_on_removed(const Problem& merged) {
  const std::vector<Solution> removed = removed_solutions(in_base_, merged);
  if (removed.empty()) return;
  for (const SolutionRun& run :
       run_solutions(reviewer_.engine, in_base_, removed, after(merged).suite, false, shared_runs)
           .runs) {
    if (const auto reason = broken_promise(run, in_base_.policy)) {
      reviewer_.remark(Status::warning, name_,
                       fmt::format("{} is removed, and on the changed problem it {}",
                                   run.solution.name, safely_worded(*reason, run.result)));
    }
  }
}

// A judge error's message may quote a test.
std::string ProblemReview::safely_worded(const std::string& reason, const Result& result) const {
  const bool hides = reviewer_.options.hides_tests && result.verdict == Verdict::judge_error;
  return hides ? "could not be judged; leave out --hide-tests to see why" : reason;
}

void ProblemReview::judge_as_new(const ProposedSolutions& proposed) {
  reviewer_.remark(Status::warning, name_,
                   "it is new, so its solutions are judged by the branch's own tests");
  before_ = after(in_base_);
  remark_on_tests(in_base_, false);
  judge_changed(proposed);
}

// What is wrong in the base as well is not the head's doing.
void ProblemReview::remark_on_tests(const Problem& merged, bool has_base) {
  const auto faults_of = [&](const Problem& problem, const Prepared& prepared) {
    std::map<std::string, Status> faults;
    const auto add = [&](const std::string& fault, Status status) {
      faults[reviewer_.proposal.without_copies(fault)] = status;
    };
    // Such as that a new test has a name that judge does not read.
    for (const std::string& unused : problem.remarks.unused_tests) add(unused, Status::warning);
    for (const std::string& fault : prepared.faults) add(fault, Status::failed);
    if (problem.data.tool_tests.empty()) return faults;
    const Validators validators(reviewer_.engine, problem, prepared.tools.validators);
    for (const Check::Finding& finding :
         check_tool_tests(reviewer_.engine, problem, prepared.suite, validators).findings)
      add(finding.message,
          finding.status == Check::Status::failed ? Status::failed : Status::warning);
    return faults;
  };
  const std::map<std::string, Status> faults = faults_of(merged, after(merged));
  std::map<std::string, Status> known;
  if (has_base && !faults.empty())
    reviewer_.attempt(Status::warning, name_, in_the_base,
                      [&] { known = faults_of(in_base_, prepare_copy(in_base_, true)); });
  for (const auto& [fault, status] : faults) {
    if (known.contains(fault)) continue;
    reviewer_.remark(status, name_,
                     status == Status::failed ? once_merged + reviewer_.quoted(fault) : fault);
  }
  if (after(merged).has_drifted()) {
    reviewer_.remark(Status::warning, name_,
                     fmt::format("once merged, the tests differ from their lock.json; run `judge "
                                 "gen --update {}` on the branch",
                                 shell_quoted(name_)));
  }
}

void ProblemReview::remark_on_promises(const SolutionRuns& after, const SolutionRuns& before,
                                       const ProposedSolutions& proposed) {
  std::set<std::string> broken_in_base;
  for (const SolutionRun& run : before.runs) {
    if (!proposed.changed.contains(run.solution.name) && broken_promise(run, in_base_.policy))
      broken_in_base.insert(run.solution.name);
  }
  std::size_t kept = 0;
  std::size_t broken = 0;
  for (const SolutionRun& run : after.runs) {
    const std::string& name = run.solution.name;
    const std::optional<std::string> reason = broken_promise(run, in_base_.policy);
    if (!reason) {
      kept += run.solution.expectations.empty() ? 0 : 1;
      if (failures_.contains(name))
        reviewer_.found.remarks[failures_.at(name)].message +=
            "; it keeps its promise on the branch's own tests, so merge those first";
      continue;
    }
    ++broken;
    if (failures_.contains(name)) continue;
    const bool is_old = broken_in_base.contains(name);
    reviewer_.remark(run.result.is_machine_fault ? Status::unjudged
                     : is_old                    ? Status::warning
                                                 : Status::failed,
                     name_,
                     fmt::format("{}{} {}{}", once_merged, name, safely_worded(*reason, run.result),
                                 is_old ? "; it breaks its promise in the base too" : ""));
  }
  for (const IgnoredFile& file : after.ignored)
    reviewer_.remark(
        Status::warning, name_,
        fmt::format("{} was not run on the changed problem: {}", file.path, file.reason));
  if (broken > 0) return;
  reviewer_.remark(kept > 0 ? Status::passed : Status::warning, name_,
                   kept > 0 ? fmt::format("once merged, {} of {} with a promise keep it", kept,
                                          count_of(kept, "solution"))
                            : "no solution promises anything, so nothing checks this change");
}

}  // namespace judge
