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

// sbatch said no.
struct SlurmRefusal : ToolError {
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
  // A ToolError if this machine has no Slurm.
  static void require_installed();

  Slurm(std::string job_name, fs::path script, std::vector<std::string> site_options);

  // Those that Slurm still knows of, ended or not.
  std::vector<SlurmTask> tasks();

  // Submits the first of these ascending shards, as many as fit into one array, and says how many.
  std::size_t submit_some(const std::vector<std::size_t>& shards);

  // Halves the arrays from now on. False if they cannot be smaller.
  bool use_smaller_arrays();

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
