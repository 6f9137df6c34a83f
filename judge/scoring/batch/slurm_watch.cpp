#include "judge/scoring/batch/slurm_watch.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <set>

#include "judge/base/hash.h"
#include "judge/base/interrupt.h"
#include "judge/base/text.h"
#include "judge/scoring/batch/job_script.h"
#include "judge/scoring/batch/shard_ledger.h"
#include "judge/scoring/batch/slurm.h"

namespace judge {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

class SlurmWatch {
 public:
  SlurmWatch(const Batch& batch, Slurm& slurm, const SlurmOptions& options, Progress& progress)
      : slurm_(slurm),
        options_(options),
        progress_(progress),
        ledger_(batch, options.max_vain_jobs, progress) {}

  void run() {
    const Clock::time_point start = Clock::now();
    while (!ledger_.is_settled()) {
      try {
        look_and_submit();
        outage_start_.reset();
      } catch (const SlurmUnreachable& error) {
        ledger_.count_files();
        if (!ledger_.is_settled()) endure_outage(error);
      }
      if (ledger_.is_settled()) return;
      // The controller is shared, so the longer the work takes, the less often it is asked.
      const auto so_far =
          std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start);
      pause_for(std::clamp<std::chrono::milliseconds>(so_far / 50, 250ms, 15s));
    }
  }

  // At the last look.
  bool saw_waiting_jobs() const { return saw_waiting_jobs_; }

 private:
  void look_and_submit() {
    // The queue first: then a job that has ended has left all of its results for the ledger.
    const std::vector<SlurmTask> tasks = slurm_.tasks();
    saw_waiting_jobs_ = false;
    for (const SlurmTask& task : tasks) {
      if (task.state == "PENDING") note_waiting(task);
    }
    std::vector<std::size_t> due = ledger_.shards_in_need_of_a_job(tasks);
    while (!due.empty()) {
      const auto count = static_cast<std::ptrdiff_t>(slurm_.submit_some(due, ledger_.has_jobs()));
      if (count == 0) return say_once("the rest must wait for room in Slurm's queue");
      ledger_.note_submitted({due.begin(), due.begin() + count});
      due.erase(due.begin(), due.begin() + count);
    }
  }

  // Some reasons, such as a time above the partition's limit, keep a job waiting for ever.
  void note_waiting(const SlurmTask& task) {
    static const std::set<std::string> usual{"", "None", "Priority", "Resources", "BeginTime"};
    saw_waiting_jobs_ = true;
    if (!usual.contains(task.reason)) say_once("Slurm keeps jobs waiting: " + task.reason);
  }

  void say_once(const std::string& message) {
    if (said_.insert(message).second) progress_.inform(message);
  }

  void endure_outage(const SlurmUnreachable& error) {
    if (!outage_start_) {
      outage_start_ = Clock::now();
      progress_.warn(fmt::format("Slurm does not answer, so we wait for it: {}", error.what()));
    }
    const auto patience =
        slurm_.has_answered() ? options_.longest_outage : std::min(options_.longest_outage, 30s);
    if (Clock::now() - *outage_start_ < patience) return;
    throw ToolError(fmt::format("Slurm has not answered for {} s; any jobs are left running: {}",
                                patience.count(), error.what()));
  }

  Slurm& slurm_;
  const SlurmOptions& options_;
  Progress& progress_;
  ShardLedger ledger_;
  std::optional<Clock::time_point> outage_start_;
  std::set<std::string> said_;
  bool saw_waiting_jobs_ = false;
};

// A copy of the folder is the same batch, but its jobs are its own.
std::string job_name_of(const Batch& batch) {
  return "judge-" + key_of({batch.manifest().batch, batch.layout().root}).substr(0, 12);
}

void cancel_jobs(const Slurm& slurm, Progress& progress) {
  try {
    slurm.cancel();
    progress.inform("cancelled the remaining jobs; the finished results are kept");
  } catch (const ToolError& error) {
    progress.warn(fmt::format("the jobs may still run; try `scancel --name={}` later: {}",
                              slurm.job_name(), error.what()));
  }
}

}  // namespace

void finish_on_slurm(const Batch& batch, const SlurmOptions& options, Progress& progress) {
  const BatchLayout& layout = batch.layout();
  fs::create_directories(layout.logs());
  replace_file(layout.job_script(), job_script(layout, options.worker_options));
  Slurm slurm(job_name_of(batch), layout.job_script(), options.site_options);
  const SlowCleanup cancelling;
  try {
    SlurmWatch watch(batch, slurm, options, progress);
    watch.run();
    // Other workers have done their shards.
    if (watch.saw_waiting_jobs()) cancel_jobs(slurm, progress);
  } catch (...) {
    // Ctrl-C reaches Slurm's own commands too, and may show as their failure.
    if (interrupting_signal() != 0 && interrupting_signal() != SIGHUP) cancel_jobs(slurm, progress);
    throw;
  }
}

}  // namespace judge
