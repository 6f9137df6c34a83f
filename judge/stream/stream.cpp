#include "judge/stream/stream.h"

#include <fmt/format.h>

#include <list>
#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/base/parallel.h"
#include "judge/config/json.h"
#include "judge/problem/testdata/prepare.h"
#include "judge/scoring/grading.h"
#include "judge/scoring/result_json.h"
#include "judge/scoring/submissions.h"
#include "judge/stream/request.h"

namespace judge {
namespace {

// Tests that are ready, with their checker. The first request that needs them fills this in.
struct ReadyTests {
  std::string key;
  std::size_t request_bytes = 0;
  std::mutex mutex{};
  Problem problem{};  // For its rules on submissions.
  Suite suite{};
  std::optional<GradingRun> grading{};
};

// Those that were used last.
class RecentTests {
 public:
  std::shared_ptr<ReadyTests> find(const std::string& key, std::size_t request_bytes) {
    constexpr std::size_t max_count = 256;
    constexpr std::size_t max_bytes = LineChannel::max_line_bytes;
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(recent_, key, &ReadyTests::key);
    if (found != recent_.end()) {
      recent_.splice(recent_.begin(), recent_, found);
      return recent_.front();
    }
    for (bytes_ += request_bytes; recent_.size() == max_count || bytes_ > max_bytes;
         recent_.pop_back())
      bytes_ -= recent_.back()->request_bytes;
    const auto& added = recent_.emplace_front(std::make_shared<ReadyTests>());
    added->key = key;
    added->request_bytes = request_bytes;
    return added;
  }

 private:
  std::mutex mutex_;
  std::list<std::shared_ptr<ReadyTests>> recent_;
  std::size_t bytes_ = 0;
};

class Stream {
 public:
  Stream(Engine& engine, const StreamOptions& options) : engine_(engine), options_(options) {}

  std::string answer(const LineChannel::Line& line) {
    std::string id = "null";
    nlohmann::ordered_json fields;
    try {
      if (line.is_too_long)
        throw UsageError(fmt::format("request: the line is longer than {} MiB",
                                     LineChannel::max_line_bytes / mebibyte));
      const RawJson json(line.text, "request");
      id = Request::id_of(json);
      fields = result_to_json(grade(Request(json), line.text.size()));
    } catch (const std::exception& error) {
      throw_if_interrupted();
      fields = {{"line", line.number}, {"error", error.what()}};
    }
    return fmt::format(R"({{"id":{},{})", id, json_text(fields).substr(1));
  }

 private:
  Result grade(const Request& request, std::size_t bytes) {
    const Language& language = request.language(engine_.toolchain.languages());
    const std::shared_ptr<ReadyTests> tests = recent_.find(request.suite_key(), bytes);
    if (const std::lock_guard lock(tests->mutex); !tests->grading) make_ready(*tests, request);
    const Submission submission =
        read_sent_program("submission" + language.extensions.front(), request["code"].bytes(),
                          language.id, tests->problem, engine_.toolchain.languages());
    // With one worker each, and none that waits for quiet, a slow request holds up no other.
    return tests->grading->grade(submission, {.all_tests = request["all_tests"].boolean(),
                                              .max_workers = 1,
                                              .remeasures_alone = false,
                                              .is_remembered = false});
  }

  void make_ready(ReadyTests& tests, const Request& request) {
    if (const ConfigNode name = request["problem"]) {
      const std::lock_guard lock(preparing_);
      tests.problem = options_.find_problem(name.text());
      if (tests.problem.task.is_output_only())
        name.refuse("this problem takes outputs, not programs; use `judge score`");
      ProblemLimits& limits = tests.problem.limits;
      limits.run = request.limits(limits.run);
      if (request["time_limit_s"]) limits.infers_time = limits.lacks_time = false;
      if (request["memory_limit_mib"]) limits.lacks_memory = false;
      Prepared prepared = prepare(tests.problem, engine_);
      prepared.require_locked();
      tests.suite = std::move(prepared.suite);
    } else {
      tests.suite = request.suite(options_.limits, engine_.toolchain.languages());
      if (const Call* const call = tests.suite.task.call()) tests.problem.task.kind = *call;
    }
    constexpr std::size_t very_many = 1'000'000;
    tests.grading.emplace(engine_, tests.suite, very_many);
  }

  Engine& engine_;
  const StreamOptions& options_;
  RecentTests recent_;
  std::mutex preparing_;
};

}  // namespace

void answer_requests(LineChannel& channel, Engine& engine, const StreamOptions& options) {
  // Without a sandbox, every answer would be the same error.
  engine.executor.run([](Worker& worker) { return worker.level(false); });
  Stream stream(engine, options);
  const std::size_t threads = lookahead(engine) + 1;
  parallel_for(threads, threads, [&](std::size_t /*thread*/) {
    while (const auto line = channel.read()) channel.write(stream.answer(*line));
  });
}

}  // namespace judge
