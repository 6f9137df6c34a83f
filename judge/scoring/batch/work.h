#pragma once

#include "judge/run/engine/engine.h"
#include "judge/scoring/batch/batch.h"

namespace judge {

struct WorkDone {
  std::size_t scored = 0;
  std::size_t skipped = 0;  // Finished before, or by another worker meanwhile.
  std::size_t left = 0;     // Failed by this machine, so another may still score them.
  std::string first_failure;
};

// Scores what is unfinished in these shards, and publishes each result as it comes. What would
// fail every submission, such as a damaged test or the lack of a sandbox, is an exception.
WorkDone work_on(const Batch& batch, const std::vector<std::size_t>& shards,
                 Engine::Options options, Progress& progress);

}  // namespace judge
