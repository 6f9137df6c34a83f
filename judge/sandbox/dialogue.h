#pragma once

#include <functional>

#include "judge/sandbox/runner.h"

namespace judge {

// One of two programs that talk to each other.
struct Speaker {
  Runner& runner;
  const Command& command;
};

// The captures hold stderr only.
struct Dialogue {
  Capture guest;
  Capture host;
  bool host_ended_first = false;  // It closed its output before the guest did.
};

// Runs both with each one's stdout as the other's stdin. Neither ever gets a broken pipe: what is
// sent to one that has ended is thrown away. If the host ends first and `settles` its outcome, the
// guest is cancelled.
Dialogue run_dialogue(const Speaker& guest, const Speaker& host,
                      const std::function<bool(const Outcome&)>& settles,
                      const std::stop_token& stop);

}  // namespace judge
