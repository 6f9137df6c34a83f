#include "judge/run/task/conversation.h"

#include "judge/base/text.h"

namespace judge {

std::string describe_ending(std::string_view conversation, Termination solution,
                            bool interactor_ended_first) {
  const bool is_idle = solution == Termination::idle_limit;
  const bool was_stopped = is_idle || solution == Termination::cpu_limit;
  if (interactor_ended_first) {
    if (!was_stopped) return "the interactor ended the conversation";
    return is_idle ? "the interactor had ended, but the solution kept waiting"
                   : "the interactor had ended, but the solution kept running";
  }
  const bool solution_spoke_last =
      !conversation.empty() && lines_of(conversation).back().starts_with('>');
  if (!is_idle) {
    if (solution_spoke_last)
      return was_stopped ? "the solution was still running" : "the solution ended first";
    return was_stopped ? "the interactor was waiting for the solution, which was still computing"
                       : "the solution ended without a reply";
  }
  if (!solution_spoke_last)
    return "the interactor was waiting for the solution, which sent nothing and was waiting too; "
           "does it flush its output?";
  if (!conversation.ends_with('\n'))
    return "each was waiting for the other; the solution's last line has no line end";
  return "the solution was waiting for a reply, and the interactor for more from the solution";
}

}  // namespace judge
