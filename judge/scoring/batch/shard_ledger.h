#pragma once

#include "judge/base/progress.h"
#include "judge/scoring/batch/batch.h"
#include "judge/scoring/batch/slurm.h"

namespace judge {

// How far each shard has come, and which need another job. Only the result files decide what is
// finished, never what Slurm says of a job.
class ShardLedger {
 public:
  ShardLedger(const Batch& batch, std::size_t max_vain_jobs, Progress& progress);

  // Whether every shard is finished or given up.
  bool is_settled() const;
  bool has_jobs() const;

  // Brings the ledger up to date with the queue and the files.
  std::vector<std::size_t> shards_in_need_of_a_job(const std::vector<SlurmTask>& tasks);
  void note_submitted(const std::vector<std::size_t>& shards);

  // Follows the shards that have a job, without asking Slurm.
  void count_files();

 private:
  enum class Phase { idle, queued, settled };

  struct Shard {
    Phase phase = Phase::idle;
    std::size_t size = 0;
    std::size_t finished = 0;  // By the last check of its results.
    std::size_t files = 0;     // As shown in the progress.
    std::size_t vain_jobs = 0;
  };

  void check_results(std::size_t number);
  void count_files_of(std::size_t number);
  void show_files(Shard& shard, std::size_t files);
  void after_job(std::size_t number, const std::string& last_state);

  const Batch& batch_;
  std::size_t max_vain_jobs_;
  Progress& progress_;
  Stage stage_;
  std::vector<Shard> shards_;
  std::size_t given_up_ = 0;
};

}  // namespace judge
