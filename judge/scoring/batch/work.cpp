#include "judge/scoring/batch/work.h"

#include <fmt/format.h>

#include <mutex>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/base/once_each.h"
#include "judge/base/parallel.h"
#include "judge/run/engine/machine.h"
#include "judge/run/toolchain/read_paths.h"
#include "judge/scoring/batch/plan.h"
#include "judge/scoring/grading.h"

namespace judge {
namespace {

// Scores entries one by one. Any thread may call it.
class ShardWorker {
 public:
  ShardWorker(const Batch& batch, Engine::Options options, Progress& progress)
      : batch_(batch),
        suite_(batch.checked_suite()),
        engine_(std::move(options), progress),
        grading_(engine_, suite_, batch.manifest().submissions) {
    engine_.toolchain.keep_secret([&](Secrets& secrets) {
      secrets.add_all_in(batch.layout().root);
      for (const fs::path& path : originals_of(batch.layout())) secrets.add(path);
    });
  }

  WorkDone score_all(const std::vector<Entry>& entries) && {
    const Stage stage(engine_.progress, "judging " + suite_.problem, entries.size());
    parallel_for(entries.size(), lookahead(engine_), [&](std::size_t i) {
      score(entries[i]);
      stage.advance();
    });
    return done_;
  }

 private:
  void score(const Entry& entry) {
    if (batch_.find_result(entry)) return count(done_.skipped);
    Submission submission;
    Machine machine{cpu_, ""};
    try {
      require_libraries_as_planned();
      submission = batch_.checked_submission(entry);
      const std::string& language = submission.source.language;
      if (submission.refusal.empty() && language != outputs_language)
        machine.toolchain = versions_.get(
            language, [&] { return version_of(*engine_.toolchain.installed(language)); });
    } catch (const ToolError& error) {
      return leave(entry, error.what());
    }
    Result result = grading_.grade(submission, {.all_tests = batch_.manifest().all_tests});
    // The signal that ends a job reaches the submission too, where it would look like a crash.
    throw_if_interrupted();
    if (result.is_machine_fault) return leave(entry, result.message);
    // The first result stands, so that two reports of one batch never differ.
    if (batch_.find_result(entry)) return count(done_.skipped);
    result.host = host_name();
    batch_.publish(entry, {std::move(result), machine});
    count(done_.scored);
  }

  // Or else its earlier and its later results would rest on different code.
  void require_libraries_as_planned() {
    for (const Language& language : batch_.manifest().languages) {
      if (!language.libraries_hash.empty() &&
          language.libraries_hash !=
              libraries_.get(language.id, [&] { return content_of_libraries(language); }))
        throw ToolError(fmt::format(
            R"(what {} may "read" is not as it was when the batch was planned; restore that, or )"
            "plan a new batch",
            language.id));
    }
  }

  void leave(const Entry& entry, const std::string& reason) {
    const std::lock_guard lock(mutex_);
    if (done_.left++ == 0)
      done_.first_failure = fmt::format("{}: {}", entry.submission.source.name, reason);
  }

  void count(std::size_t& counter) {
    const std::lock_guard lock(mutex_);
    ++counter;
  }

  const Batch& batch_;
  const Suite suite_;
  Engine engine_;
  const GradingRun grading_;
  const std::string cpu_ = cpu_model();
  OnceEach<std::string> versions_;   // By language.
  OnceEach<std::string> libraries_;  // Likewise.
  std::mutex mutex_;
  WorkDone done_;
};

}  // namespace

WorkDone work_on(const Batch& batch, const std::vector<std::size_t>& shards,
                 Engine::Options options, Progress& progress) {
  std::vector<Entry> entries;
  for (const std::size_t shard : shards) {
    for (Entry& entry : batch.entries(shard)) entries.push_back(std::move(entry));
  }
  const std::size_t finished = std::erase_if(
      entries, [&](const Entry& entry) { return batch.find_result(entry).has_value(); });
  WorkDone done = entries.empty()
                      ? WorkDone{}
                      : ShardWorker(batch, std::move(options), progress).score_all(entries);
  done.skipped += finished;
  return done;
}

}  // namespace judge
