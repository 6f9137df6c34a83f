#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "judge/base/fd.h"
#include "judge/run/sandbox/helper/settings.h"

namespace judge::helper {

struct Launch {
  const Settings& settings;
  const ResourceLimits& limits;
  std::vector<char*> arguments;    // Ended by a null pointer.
  std::vector<char*> environment;  // Likewise.
  const std::vector<Fd>& streams;  // stdin, stdout, stderr and any others, in rising order.
  const std::string& scratch;
  int landlock_rules;
  const std::vector<std::string>& readable;
};

// From now on, the end of a child interrupts a ppoll that blocks no signal, and no other call.
void notice_ends_of_children();

// Sets the limits that are the same for every run, once, for programs to inherit.
void set_standing_limits(const Settings& settings);

// One more such limit. After it, the helper cannot count on sending a descriptor: the kernel holds
// those in transit between all of the user's processes against the sender's limit (see unix(7)).
void limit_open_files(const Settings& settings);

// Confines and starts the program, as the leader of a process group that it cannot leave. Throws if
// any step before the program's own code fails.
pid_t launch(const Launch& plan);

}  // namespace judge::helper
