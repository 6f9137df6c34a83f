#pragma once

#include <span>
#include <vector>

#include "judge/run/sandbox/interactive_run.h"

namespace judge {

inline constexpr std::size_t max_copies = 16;

struct CommunicationRun {
  std::vector<RunResult> copies;
  RunResult manager;
};

// Runs a manager, with `input` as its stdin, and copies of a submission, each with a FIFO to the
// manager and one from it. The words `{from_copy_I}` and `{to_copy_I}` (I from 0) in the manager's
// command, and `{from_manager}` and `{to_manager}` in a copy's, become their paths.
// Nobody gets a broken pipe, or is left waiting for one that has ended. Time is idle only while all
// are, so the side with the shorter `idle_s` is the one that is stopped for a deadlock.
CommunicationRun run_with_manager(std::span<const Participant> copies, const Participant& manager,
                                  const Fd& input, Connection connection,
                                  const std::stop_token& stop);

}  // namespace judge
