#pragma once

#include <string>
#include <vector>

#include "judge/base/error.h"
#include "judge/base/files.h"

namespace judge {

// The controller gave no answer. That says nothing about the jobs, and it may be back soon.
struct SlurmUnreachable : ToolError {
  using ToolError::ToolError;
};

// One task of a job array.
struct SlurmTask {
  std::size_t shard = 0;
  std::string state;   // Such as "PENDING".
  std::string reason;  // Why it waits.

  bool has_ended() const;
};

// The jobs of one name, through sbatch, squeue and scancel. It remembers nothing about them, so
// another process can take over.
class Slurm {
 public:
  // Refuses options with which we would lose track of the jobs, and a machine without Slurm.
  static void require_usable(const std::vector<std::string>& site_options);

  Slurm(std::string job_name, fs::path script, std::vector<std::string> site_options);

  // Those that Slurm still knows of, ended or not.
  std::vector<SlurmTask> tasks();

  // Submits the first of these ascending shards, as many as fit into one array, and says how many.
  // At a limit on queued jobs that is none if the caller `can_wait`; otherwise arrays get smaller.
  std::size_t submit_some(const std::vector<std::size_t>& shards, bool can_wait);

  // Works after an interrupt, too.
  void cancel() const;

  bool has_answered() const { return has_answered_; }
  const std::string& job_name() const { return job_name_; }

 private:
  std::string job_name_;
  fs::path script_;
  std::vector<std::string> site_options_;
  std::size_t array_size_ = 1000;  // What Slurm allows unless a site says otherwise.
  bool has_answered_ = false;
};

// "0-3,7" for ascending numbers, as --array takes them.
std::string array_ranges(const std::vector<std::size_t>& indices);

}  // namespace judge
