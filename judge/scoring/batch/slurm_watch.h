#pragma once

#include <chrono>

#include "judge/base/progress.h"
#include "judge/scoring/batch/batch.h"

namespace judge {

struct SlurmOptions {
  std::vector<std::string> site_options;    // For sbatch.
  std::vector<std::string> worker_options;  // For `judge batch work`.
  std::size_t max_vain_jobs = 3;  // A shard is given up after so many in a row add no result.
  std::chrono::seconds longest_outage{15 * 60};
};

// Keeps a job queued for each unfinished shard, until all are finished or given up. It takes over
// jobs that are queued already. An interrupt cancels the jobs, unless it is a lost terminal's.
void finish_on_slurm(const Batch& batch, const SlurmOptions& options, Progress& progress);

}  // namespace judge
