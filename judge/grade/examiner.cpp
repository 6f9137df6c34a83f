#include "judge/grade/examiner.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>

#include "judge/base/text.h"
#include "judge/grade/evidence.h"
#include "judge/sandbox/dialogue.h"

namespace judge {
namespace {

// These also come from outside: from the kernel short of memory, or from a cluster's scheduler.
bool may_have_been_killed(const Outcome& outcome) {
  return outcome.ending == Ending::signalled &&
         (outcome.code == SIGKILL || outcome.code == SIGTERM);
}

// A hard limit that the judge was started with, and that it cannot lift.
bool overflowed_inherited_stack(const Outcome& outcome) {
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  return outcome.ending == Ending::signalled && outcome.code == SIGSEGV &&
         stack.rlim_max != RLIM_INFINITY &&
         static_cast<rlim_t>(outcome.memory_kib * kibibyte) > stack.rlim_max * 9 / 10;
}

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
  if (const auto& tool = suite.interactor) {
    interactor_.emplace(workshop.toolchain.build_tool(tool->source), *tool, suite.tool_limits);
  }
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
  if (may_have_been_killed(attempt.run.outcome)) attempt = try_once();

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
      result.verdict == Verdict::judge_error && overflowed_inherited_stack(outcome);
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

Examiner::Attempt Examiner::run_with_interactor(const Program& program, Command command,
                                                const TestFiles& test,
                                                const Sitting& sitting) const {
  Runner& host = sandbox_.runner(sitting.worker, Profile::tool);
  Command host_command = interactor_->prepare(host, test);
  // Each side also waits for the other, and the interactor must outlast the submission.
  command.budget.wall_s += command.budget.cpu_s + 1;
  host_command.budget.wall_s += command.budget.wall_s;
  const int accepting_code = interactor_->protocol() == Protocol::kattis ? 42 : 0;
  const auto rejects = [&](const Outcome& outcome) {
    const bool gives_testlib_points =
        interactor_->protocol() == Protocol::testlib && outcome.exited_with(7);
    return !outcome.exited_with(accepting_code) && !gives_testlib_points;
  };
  Dialogue dialogue = run_dialogue({sandbox_.runner(sitting.worker, Profile::solution), command},
                                   {host, host_command}, rejects, sitting.stop);
  const auto conclude = [&](Judgement judgement) {
    return Attempt{std::move(dialogue.guest), std::move(judgement)};
  };
  if (sitting.stop.stop_requested()) return conclude({Verdict::skipped});

  // The interactor's failure, or a rejection that came first, explains whatever the guest then did.
  Judgement said = interactor_->read_judgement(host, host_command, dialogue.host);
  const bool rejected_first = said.verdict == Verdict::wrong_answer && dialogue.host_ended_first;
  if (said.verdict == Verdict::judge_error || rejected_first) return conclude(std::move(said));
  const Outcome& guest = dialogue.guest.outcome;
  if (guest.ending == Ending::wall_limit && dialogue.host.outcome.cpu_ms > guest.wall_ms / 2) {
    return conclude({Verdict::judge_error,
                     "the interactor was so slow that the submission ran out of time waiting"});
  }
  if (guest.ending != Ending::cancelled) {
    if (auto fault = fault_of_run(program, command, dialogue.guest))
      return conclude(std::move(*fault));
  }

  const bool checker_reads_log =
      interactor_->protocol() == Protocol::testlib && checker_.is_custom();
  if (said.verdict != Verdict::accepted || !checker_reads_log) return conclude(std::move(said));
  const fs::path log = JuryProgram::testlib_output(host);
  const Fd output = fs::exists(log) ? sealed_copy(open_for_reading(log)) : memory_file();
  return conclude(checker_.check(test, output, sitting.worker));
}

std::optional<Judgement> Examiner::fault_of_run(const Program& program, const Command& command,
                                                const Capture& run) const {
  const Outcome& outcome = run.outcome;
  const double limit_s = limits_for(program.language()).time_s;
  const auto fault = [&](Verdict verdict) {
    return Judgement{verdict, describe(outcome, command.budget)};
  };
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
  if (overflowed_inherited_stack(outcome)) {
    return Judgement{Verdict::judge_error,
                     "the stack overflowed at a hard limit that the judge was started with; lift "
                     "it (`ulimit -Hs`)"};
  }
  return fault(Verdict::runtime_error);
}

}  // namespace judge
