#pragma once

#include <optional>
#include <string>

#include "judge/run/sandbox/command.h"

namespace judge {

// The judge cannot lift a hard limit that it was started with. If one that is tighter than the
// limits may have changed what this run did, this says which; a failure is then the machine's.
std::optional<std::string> inherited_limit_behind(const Outcome& outcome,
                                                  const ResourceLimits& limits);

}  // namespace judge
