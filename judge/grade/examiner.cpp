#include "judge/grade/examiner.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text.h"
#include "judge/grade/evidence.h"
#include "judge/sandbox/inherited_limits.h"

namespace judge {
namespace {

bool reports_lack_of_memory(const Language& language, const Capture& run) {
  const std::string errors = run.end_of_errors();
  return std::any_of(
      language.out_of_memory.begin(), language.out_of_memory.end(),
      [&](const std::string& sign) { return errors.find(sign) != std::string::npos; });
}

}  // namespace

Examiner::Examiner(Workshop& workshop, const Suite& suite)
    : sandbox_(workshop.sandbox),
      limits_(suite.limits),
      has_time_allowances_(suite.has_time_allowances),
      checker_(workshop, suite.checker, suite.tool_limits) {
  if (suite.interactor) interactor_.emplace(workshop, *suite.interactor, suite.tool_limits);
}

Limits Examiner::limits_for(const Language& language) const {
  Limits limits = language.allow(limits_);
  if (!has_time_allowances_) limits.time_s = limits_.time_s;
  return limits;
}

TestResult Examiner::examine(const Program& program, const TestFiles& test,
                             const std::vector<std::string>& arguments,
                             const Sitting& sitting) const {
  Command command = program.command(limits_, arguments);
  command.budget.cpu_s = limits_for(program.language()).time_s * sitting.headroom;
  command.budget.wall_s = command.budget.cpu_s + 1;
  const auto try_once = [&] {
    return interactor_ ? run_with_interactor(program, command, test, sitting)
                       : run_alone(program, command, test, sitting);
  };
  Attempt attempt = try_once();
  if (attempt.run.outcome.may_have_been_killed()) attempt = try_once();

  const Outcome& outcome = attempt.run.outcome;
  Judgement& judgement = attempt.judgement;
  TestResult result{.verdict = judgement.verdict,
                    .cpu_ms = outcome.cpu_ms,
                    .wall_ms = outcome.wall_ms,
                    .memory_kib = outcome.memory_kib,
                    .credit = judgement.credit,
                    .points = judgement.points,
                    .worst_error = judgement.worst_error,
                    .message = std::move(judgement.message)};
  result.is_machine_fault =
      result.verdict == Verdict::judge_error && inherited_limit_behind(outcome, command.budget);
  if (is_failure(result.verdict) && sitting.wants_evidence) {
    result.evidence = std::make_shared<const Evidence>(
        Evidence{excerpt_at(test.input, 1), excerpt_at(test.answer, judgement.answer_line),
                 excerpt_at(attempt.run.output, judgement.output_line),
                 program.with_own_name(attempt.run.end_of_errors())});
  }
  return result;
}

Examiner::Attempt Examiner::run_alone(const Program& program, const Command& command,
                                      const TestFiles& test, const Sitting& sitting) const {
  Capture run =
      sandbox_.runner(sitting.worker, Profile::solution).run(command, test.input, sitting.stop);
  std::optional<Judgement> fault = fault_of_run(program, command, run);
  Judgement judgement =
      fault ? std::move(*fault) : checker_.check(test, run.output, sitting.worker);
  return {std::move(run), std::move(judgement)};
}

Examiner::Attempt Examiner::run_with_interactor(const Program& program, const Command& command,
                                                const TestFiles& test,
                                                const Sitting& sitting) const {
  Interaction talk = interactor_->talk_to(command, test, sitting.worker, sitting.stop);
  std::optional<Judgement> judgement =
      talk.is_settled ? talk.said : fault_of_run(program, command, talk.guest);
  if (!judgement && talk.said.verdict == Verdict::accepted && interactor_->keeps_log() &&
      checker_.is_custom()) {
    judgement = checker_.check(test, talk.log, sitting.worker);
  }
  return {std::move(talk.guest), judgement.value_or(talk.said)};
}

std::optional<Judgement> Examiner::fault_of_run(const Program& program, const Command& command,
                                                const Capture& run) const {
  const Outcome& outcome = run.outcome;
  const double limit_s = limits_for(program.language()).time_s;
  const auto fault = [&](Verdict verdict) {
    return Judgement{verdict, describe(outcome, command.budget)};
  };
  if (auto cause = inherited_limit_behind(outcome, command.budget))
    return Judgement{Verdict::judge_error, std::move(*cause)};
  switch (outcome.ending) {
    case Ending::cancelled:
      return Judgement{Verdict::skipped};
    case Ending::memory_limit:
      return fault(Verdict::memory_limit);
    case Ending::output_limit:
    case Ending::scratch_limit:
      return fault(Verdict::output_limit);
    case Ending::task_limit:
      return fault(Verdict::runtime_error);
    default:
      break;
  }
  if (outcome.cpu_ms > limit_s * 1000 || outcome.ending == Ending::cpu_limit) {
    const char* const verb = outcome.ending == Ending::cpu_limit ? "was stopped after" : "used";
    return Judgement{Verdict::time_limit,
                     fmt::format("{} {:.2f} s of CPU time; the limit is {:g} s", verb,
                                 outcome.cpu_ms / 1000, limit_s)};
  }
  if (outcome.ending == Ending::wall_limit) return fault(Verdict::time_limit);
  if (outcome.exited_with(0)) return std::nullopt;
  if (reports_lack_of_memory(program.language(), run)) {
    return Judgement{Verdict::memory_limit,
                     fmt::format("ran out of memory; the limit is {} MiB", limits_.memory_mib)};
  }
  return fault(Verdict::runtime_error);
}

}  // namespace judge
