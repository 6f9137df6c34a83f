#pragma once

#include <string>
#include <vector>

#include "judge/model/language.h"
#include "judge/model/suite.h"
#include "judge/scoring/submissions.h"

// What a batch stores. Sources are listed with hashes for their content, and tests by hash alone.
namespace judge {

struct Manifest {
  std::string batch;  // Its identity: a hash of all that the scores depend on.
  std::size_t shards = 1;
  std::size_t submissions = 0;
  bool all_tests = false;
  Suite suite;
  Languages languages;
};

// One submission of a shard.
struct Entry {
  std::size_t number = 0;  // Its place in the whole batch, from 0.
  Submission submission;
  std::string command;  // As in Result.
};

// Where a result was measured.
struct Machine {
  std::string cpu;
  std::string toolchain;  // The version of the submission's compiler, if one was needed.
};

}  // namespace judge
