#include "judge/scoring/batch/slurm.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <set>
#include <sstream>

#include "judge/base/interrupt.h"
#include "judge/base/text.h"
#include "judge/run/sandbox/child.h"

namespace judge {
namespace {

constexpr std::chrono::seconds slurm_patience{150};

// We set the first seven ourselves. With the others, sbatch runs no job of ours or does not return.
constexpr std::array reserved_options{
    "--array", "--chdir",     "--comment", "--export",  "--job-name", "--output", "--propagate",
    "--help",  "--test-only", "--usage",   "--version", "--wait",     "--wrap"};

bool has_any_of(const std::string& text, const std::vector<std::string>& phrases) {
  const std::string lower = lower_case(text);
  return std::any_of(phrases.begin(), phrases.end(), [&](const std::string& phrase) {
    return lower.find(phrase) != std::string::npos;
  });
}

std::string complaint_of(const OutsideResult& result) {
  const std::string_view errors = trimmed(result.errors);
  return errors.empty() ? fmt::format("exit code {}", result.status) : tail_of(errors, 10, 2000);
}

// The long form of an option of sbatch that matters here, and what follows it.
std::pair<std::string, std::string> split_option(const std::string& option) {
  if (option.starts_with("--")) {
    const std::size_t end = std::min(option.find('='), option.size());
    return {option.substr(0, end), option.substr(std::min(end + 1, option.size()))};
  }
  static const std::map<char, std::string> long_forms{
      {'a', "--array"},    {'D', "--chdir"},  {'h', "--help"},    {'J', "--job-name"},
      {'M', "--clusters"}, {'o', "--output"}, {'V', "--version"}, {'W', "--wait"}};
  // Letters that take no value can come first, as in -vW.
  const std::size_t at = std::min(option.find_first_not_of("-HOQsv"), option.size());
  if (!long_forms.contains(option[at])) return {option, ""};
  return {long_forms.at(option[at]), option.substr(at + 1)};
}

// Where sbatch will send the jobs. Empty for the local cluster.
std::string clusters_of(const std::vector<std::string>& site_options) {
  std::string clusters;
  for (const char* name : {"SBATCH_CLUSTERS", "SLURM_CLUSTERS"}) {
    if (const char* const value = std::getenv(name)) clusters = value;
  }
  for (const std::string& option : site_options) {
    const auto [name, value] = split_option(option);
    if (name == "--clusters" || name == "--cluster") clusters = value;
  }
  return clusters;
}

// Slurm's commands all look at the same clusters, and get none of the user's defaults that could
// hide our jobs or keep sbatch from returning.
std::vector<std::string> launcher_for(const std::string& clusters) {
  std::vector<std::string> words{"/usr/bin/env"};
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string name(*variable, std::strcspn(*variable, "="));
    if (name.starts_with("SQUEUE_") || name.starts_with("SCANCEL_") || name == "SBATCH_WAIT") {
      words.push_back("--unset=" + name);
    }
  }
  if (!clusters.empty()) words.push_back("SLURM_CLUSTERS=" + clusters);
  return words;
}

OutsideResult ask_slurm(const std::vector<std::string>& site_options,
                        const std::vector<std::string>& command, OnInterrupt on_interrupt) {
  std::vector<std::string> words = launcher_for(clusters_of(site_options));
  words.insert(words.end(), command.begin(), command.end());
  OutsideResult result;
  try {
    result = run_outside(words, slurm_patience, on_interrupt);
  } catch (const ToolError& error) {
    throw SlurmUnreachable(fmt::format("no answer from {}: {}", command.front(), error.what()));
  }
  if (result.status != 0 && has_any_of(result.errors, {"unable to contact", "timed out",
                                                       "connection refused", "zero bytes"})) {
    throw SlurmUnreachable(complaint_of(result));
  }
  return result;
}

}  // namespace

bool SlurmTask::has_ended() const {
  // Any other state, also one that we do not know, may still lead to results.
  static const std::set<std::string> final_states{"BOOT_FAIL",     "CANCELLED", "COMPLETED",
                                                  "DEADLINE",      "FAILED",    "NODE_FAIL",
                                                  "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"};
  return final_states.contains(state);
}

void Slurm::require_usable(const std::vector<std::string>& site_options) {
  for (const std::string& option : site_options) {
    const auto [name, value] = split_option(option);
    if (option.size() < 2 || option[0] != '-' || (name == "--clusters" && value.empty())) {
      throw UsageError("give --sbatch each option with its value as one word: --sbatch=--mem=4G");
    }
    for (const std::string_view reserved : reserved_options) {
      if (!reserved.starts_with(name)) continue;  // sbatch takes abbreviations.
      throw UsageError(fmt::format(
          "judge cannot start and follow its jobs with sbatch's {}; leave out --sbatch={}",
          reserved, option));
    }
  }
  for (const char* program : {"sbatch", "squeue", "scancel"}) {
    if (find_on_path(program)) continue;
    throw ToolError(
        fmt::format("there is no Slurm here: {} is not on PATH; run this on the cluster's login "
                    "node, or leave out `--on slurm`",
                    program));
  }
}

Slurm::Slurm(std::string job_name, fs::path script, std::vector<std::string> site_options)
    : job_name_(std::move(job_name)),
      script_(std::move(script)),
      site_options_(std::move(site_options)) {}

std::vector<SlurmTask> Slurm::tasks() {
  // By name, because Slurm fails on the id of a job that it has forgotten.
  const OutsideResult result =
      ask_slurm(site_options_,
                {"squeue", "-h", "-r", "-a", "-n", job_name_, "-t", "all", "-o", "%K %T %k %r"},
                OnInterrupt::stop);
  if (result.status != 0 && has_answered_) throw SlurmUnreachable(complaint_of(result));
  if (result.status != 0) throw ToolError("Slurm does not work here: " + complaint_of(result));
  has_answered_ = true;

  std::vector<SlurmTask> found;
  for (const std::string_view line : lines_of(result.output)) {
    std::istringstream fields{std::string(line)};
    SlurmTask task;
    std::size_t first_shard = 0;
    if (!(fields >> task.shard >> task.state)) continue;
    if (fields >> first_shard) task.shard += first_shard;
    std::getline(fields >> std::ws, task.reason);
    found.push_back(std::move(task));
  }
  return found;
}

std::size_t Slurm::submit_some(const std::vector<std::size_t>& shards, bool can_wait) {
  while (true) {
    throw_if_interrupted();
    // A site limits the indices, not just their number, so each array counts from 0. Its first
    // shard goes to the script, and into the job's comment for `tasks`.
    const std::size_t first = shards.front() / array_size_ * array_size_;
    std::vector<std::size_t> indices;
    for (const std::size_t shard : shards) {
      if (shard < first + array_size_) indices.push_back(shard - first);
    }
    std::vector<std::string> command{"sbatch"};
    command.insert(command.end(), site_options_.begin(), site_options_.end());
    // The submitter's environment and resource limits could change verdicts.
    command.insert(command.end(),
                   {"--export=NONE", "--propagate=NONE", "--chdir=/", "--output=/dev/null",
                    "--job-name=" + job_name_, fmt::format("--comment={}", first),
                    "--array=" + array_ranges(indices), script_, std::to_string(first)});
    // If we left before it had answered, a job could arrive after we had cancelled the others.
    const OutsideResult result = ask_slurm(site_options_, command, OnInterrupt::carry_on);
    if (result.status == 0) return indices.size();
    // Each limit on submitted jobs, whether of a user, account, group or QOS, has the first in its
    // name. The others are for the cluster's MaxJobCount.
    const bool is_full = has_any_of(result.errors, {"submitjob", "queue full", "unable to accept"});
    if (is_full && can_wait) return 0;
    if (array_size_ == 1 || !(is_full || has_any_of(result.errors, {"invalid job array"}))) {
      throw ToolError("Slurm refused the job: " + complaint_of(result));
    }
    array_size_ /= 2;
  }
}

void Slurm::cancel() const {
  const OutsideResult result =
      ask_slurm(site_options_, {"scancel", "--name=" + job_name_}, OnInterrupt::carry_on);
  if (result.status != 0) throw ToolError(complaint_of(result));
}

std::string array_ranges(const std::vector<std::size_t>& indices) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0; first < indices.size();) {
    std::size_t last = first;
    while (last + 1 < indices.size() && indices[last + 1] == indices[last] + 1) ++last;
    ranges.push_back(first == last ? std::to_string(indices[first])
                                   : fmt::format("{}-{}", indices[first], indices[last]));
    first = last + 1;
  }
  return join(ranges, ",");
}

}  // namespace judge
