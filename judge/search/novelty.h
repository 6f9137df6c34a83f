#pragma once

#include <vector>

#include "judge/run/sandbox/fork_server/protocol.h"
#include "judge/search/trial.h"

namespace judge {

// Remembers the most that any trial has shown of the programs.
class Novelty {
 public:
  // Whether this one took a branch a new number of times, brought a comparison closer, or raised an
  // operand, the steps, the depth of recursion or the memory.
  bool add(const Trial& trial);

 private:
  std::vector<Coverage> best_;  // For each program. `hits` has a bit for each class of counts.
};

// 0 to 7, for counts from 1 to 255: ever wider classes.
int class_of_hits(int hits);

}  // namespace judge
