#pragma once

#include <functional>

#include "judge/run/sandbox/linked_runs.h"

namespace judge {

// The submission's output is the end of the conversation, if that was recorded: its own lines start
// with "> ", and the interactor's with "< ".
struct InteractiveRun {
  RunResult submission;
  RunResult interactor;
  bool interactor_ended_first = false;  // It closed its output before the submission did.
};

// Runs both with each one's stdout as the other's stdin. Neither ever gets a broken pipe: what is
// sent to one that has ended is thrown away. If the interactor ends first and `settles` its
// outcome, the submission is cancelled. Time is idle only while both sides are, so the side with
// the shorter `idle_s` is the one that is stopped for a deadlock.
InteractiveRun run_interactively(const Participant& submission, const Participant& interactor,
                                 const std::function<bool(const Outcome&)>& settles,
                                 const std::stop_token& stop, bool is_recorded = false);

}  // namespace judge
