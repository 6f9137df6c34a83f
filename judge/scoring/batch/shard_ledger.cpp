#include "judge/scoring/batch/shard_ledger.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/text.h"

namespace judge {
namespace {

std::string account_of_log(const fs::path& log) {
  if (!fs::exists(log)) return "it left no log; can the nodes write to " + shown(log) + "?";
  const Fd file = open_for_reading(log);
  const std::string end = read_at(file, std::max<std::int64_t>(size_of(file) - 1000, 0), 1000);
  return fmt::format("{} ends:\n{}", shown(log), tail_of(trimmed(end), 4, 1000));
}

}  // namespace

ShardLedger::ShardLedger(const Batch& batch, std::size_t max_vain_jobs, Progress& progress)
    : batch_(batch),
      max_vain_jobs_(max_vain_jobs),
      progress_(progress),
      stage_(progress, "judging " + batch.manifest().suite.problem + " on Slurm",
             batch.manifest().submissions),
      shards_(batch.manifest().shards) {
  for (std::size_t number = 0; number < shards_.size(); ++number) {
    shards_[number].size = batch.entries(number).size();
    check_results(number);
  }
}

bool ShardLedger::is_settled() const {
  return std::all_of(shards_.begin(), shards_.end(),
                     [](const Shard& shard) { return shard.phase == Phase::settled; });
}

bool ShardLedger::has_jobs() const {
  return std::any_of(shards_.begin(), shards_.end(),
                     [](const Shard& shard) { return shard.phase == Phase::queued; });
}

std::vector<std::size_t> ShardLedger::shards_in_need_of_a_job(const std::vector<SlurmTask>& tasks) {
  std::set<std::size_t> live;
  std::map<std::size_t, std::string> ended;
  for (const SlurmTask& task : tasks) {
    if (task.has_ended()) {
      ended[task.shard] = task.state;
    } else {
      live.insert(task.shard);
    }
  }

  std::vector<std::size_t> due;
  for (std::size_t number = 0; number < shards_.size(); ++number) {
    Shard& shard = shards_[number];
    if (shard.phase == Phase::settled) continue;
    if (live.contains(number)) {
      shard.phase = Phase::queued;
      count_files_of(number);
    } else if (shard.phase == Phase::queued) {
      after_job(number, ended.contains(number) ? ended[number] : "forgotten by Slurm");
    }
    if (shard.phase == Phase::idle) due.push_back(number);
  }
  return due;
}

void ShardLedger::note_submitted(const std::vector<std::size_t>& shards) {
  for (const std::size_t number : shards) shards_[number].phase = Phase::queued;
  progress_.inform(
      fmt::format("submitted {}: {}", count_of(shards.size(), "shard"), array_ranges(shards)));
}

void ShardLedger::count_files() {
  for (std::size_t number = 0; number < shards_.size(); ++number) {
    if (shards_[number].phase == Phase::queued) count_files_of(number);
  }
}

void ShardLedger::check_results(std::size_t number) {
  Shard& shard = shards_[number];
  // Listing the folder also makes an NFS client forget which files it took to be missing.
  if (!list_folder(batch_.layout().results(number)).empty()) {
    shard.finished = shard.size - batch_.unfinished_entries(number).size();
  }
  show_files(shard, shard.finished);
  if (shard.finished == shard.size) shard.phase = Phase::settled;
}

// Much cheaper than reading the results, which waits until all seem to be there.
void ShardLedger::count_files_of(std::size_t number) {
  Shard& shard = shards_[number];
  show_files(shard, std::min(shard.size, list_folder(batch_.layout().results(number)).size()));
  if (shard.files == shard.size) check_results(number);
}

void ShardLedger::show_files(Shard& shard, std::size_t files) {
  if (files <= shard.files) return;
  stage_.advance(files - shard.files);
  shard.files = files;
}

void ShardLedger::after_job(std::size_t number, const std::string& last_state) {
  Shard& shard = shards_[number];
  const std::size_t finished_before = shard.finished;
  shard.phase = Phase::idle;
  check_results(number);
  if (shard.phase == Phase::settled) return;
  // A job that ran out of time has still done its part, and the next one goes on from there.
  shard.vain_jobs = shard.finished > finished_before ? 0 : shard.vain_jobs + 1;
  if (shard.vain_jobs < max_vain_jobs_) return;

  shard.phase = Phase::settled;
  // Shards tend to fail alike, and `collect` names them all.
  if (++given_up_ > 3) return;
  progress_.warn(fmt::format("gave up on shard {} after {} without a new result ({}); {}", number,
                             count_of(shard.vain_jobs, "job"), last_state,
                             account_of_log(batch_.layout().log(number))));
}

}  // namespace judge
