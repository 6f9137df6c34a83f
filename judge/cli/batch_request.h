#pragma once

#include "judge/cli/results_output.h"
#include "judge/cli/scoring_request.h"
#include "judge/scoring/batch/batch.h"

// What `score`, `grade` and the `batch` commands share: planning, finishing and showing a batch.
namespace judge {

// Where a batch is finished.
struct ClusterOptions {
  std::string on = "local";
  std::string partition;
  std::string account;
  std::string time;
  std::vector<std::string> sbatch;

  void add_to(std::vector<CliCommand::Parameter>& parameters);
  bool is_slurm() const { return on == "slurm"; }

  // Refuses Slurm's options without Slurm, and Slurm where there is none.
  void require_usable() const;
};

// The value of --shards until it is given.
inline constexpr std::uint64_t shards_as_usual = UINT64_MAX;
CliCommand::Parameter shards_parameter(std::uint64_t& shards);

// How many shards a batch of so many submissions gets. A wrong --shards is a UsageError.
std::size_t shards_for(std::uint64_t shards, std::size_t submissions);

// Whether `score` or `grade` works as a batch, and how.
struct BatchOptions {
  std::string folder;
  std::uint64_t shards = shards_as_usual;
  ClusterOptions cluster;

  void add_to(std::vector<CliCommand::Parameter>& parameters);
  bool is_wanted() const { return cluster.is_slurm() || !folder.empty(); }
  void require_usable() const;

  // The one named, or else a new one.
  fs::path folder_to_use() const;
};

enum class IfPlanned { refuse, reuse };

// Freezes the request into `folder`. A batch that is there is reused only if nothing has changed.
Batch plan_batch(Session& session, const fs::path& folder, const ScoringRequest& request,
                 std::uint64_t shards, IfPlanned if_planned);

// For a worker on this machine, with the batch's own languages.
Engine::Options worker_options(Session& session, const Batch& batch);

// Scores what is unfinished, then presents the batch. Both also take a class's.
Exit finish_batch(Session& session, const fs::path& folder, const ClusterOptions& cluster,
                  const OutputOptions& output);

Exit present_batch(Session& session, const fs::path& folder, const OutputOptions& output);

}  // namespace judge
