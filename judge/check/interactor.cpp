#include "judge/check/interactor.h"

#include "judge/sandbox/dialogue.h"

namespace judge {

Interactor::Interactor(Workshop& workshop, const Tool& tool, const Limits& tool_limits)
    : sandbox_(workshop.sandbox),
      jury_(workshop.toolchain.build_tool(tool.source), tool, tool_limits) {}

Interaction Interactor::talk_to(Command guest, const TestFiles& test, std::size_t worker,
                                const std::stop_token& stop) const {
  Runner& runner = sandbox_.runner(worker, Profile::tool);
  Command host = jury_.prepare(runner, test);
  // Each side also waits for the other, and the interactor must outlast the guest.
  guest.budget.wall_s += guest.budget.cpu_s + 1;
  host.budget.wall_s += guest.budget.wall_s;
  Dialogue dialogue = run_dialogue(
      {sandbox_.runner(worker, Profile::solution), guest}, {runner, host},
      [this](const Outcome& outcome) { return !jury_.may_have_accepted(outcome); }, stop);
  if (stop.stop_requested()) return {std::move(dialogue.guest), {Verdict::skipped}, true};

  const Outcome ending = dialogue.guest.outcome;
  Judgement said = jury_.read_judgement(runner, host, dialogue.host);
  if (ending.ending == Ending::wall_limit && dialogue.host.outcome.cpu_ms > ending.wall_ms / 2) {
    said = {Verdict::judge_error,
            "the interactor was so slow that the submission ran out of time waiting"};
  }
  const bool is_settled = said.verdict == Verdict::judge_error ||
                          ending.ending == Ending::cancelled ||
                          (said.verdict == Verdict::wrong_answer && dialogue.host_ended_first);
  const fs::path log = JuryProgram::testlib_output(runner);
  return {std::move(dialogue.guest), std::move(said), is_settled,
          fs::exists(log) ? sealed_copy(open_for_reading(log)) : memory_file()};
}

}  // namespace judge
