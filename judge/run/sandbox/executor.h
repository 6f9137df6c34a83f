#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "judge/run/sandbox/fork_server.h"
#include "judge/run/sandbox/sandbox.h"

namespace judge {

class Executor;

// The right to keep one core busy, with the runners to do it. The executor lends one to each step.
class Worker {
 public:
  Worker(Executor& executor, Sandbox& sandbox) : executor_(executor), sandbox_(sandbox) {}

  // Started when first needed, and replaced if it has failed. Each `index` has its own, and a
  // high one gets a new one every time.
  Runner& runner(SandboxPolicy policy, bool is_trusted, std::size_t index = 0);
  SandboxLevel level(bool is_trusted);

  // The one that serves this command, which is started when first needed.
  ForkServer& fork_server(const Command& command, bool is_trusted);

  // Waits for all other steps to end, and lets none begin until `action` has. Hold no lock.
  void run_alone(const std::function<void()>& action);

 private:
  friend class Executor;

  Executor& executor_;
  Sandbox& sandbox_;
  std::map<std::pair<SandboxPolicy, std::size_t>, std::unique_ptr<Runner>> runners_;
  std::future<std::unique_ptr<Runner>> starting_;
  std::map<std::vector<std::string>, ForkServer> fork_servers_;  // By their commands.
};

// Work that comes in steps, each of which is about one run of a program.
struct Job {
  std::function<bool(Worker&)> step;  // Does the next step. Returns whether there are more.
  std::size_t max_workers = 1;        // How many of its steps may go on at once.
};

// The one queue for all builds and runs. Any thread may bring a job and wait for it, so work that
// comes from several threads overlaps. A step must never bring a job: it has its Worker.
// A free worker takes the job that has the fewest workers; among those, its last one, or the
// oldest.
class Executor {
 public:
  Executor(Sandbox& sandbox, std::size_t workers);
  ~Executor();

  std::size_t workers() const { return workers_.size(); }

  // Starts the first workers' runners now, for a caller that has other things to do first.
  void start_ahead();

  // Returns when a step has said that there are no more, and all have ended. A step's exception
  // ends the job too, and is thrown here.
  void run_job(const Job& job);

  // A ParallelLoop as a job.
  void for_each(std::size_t count, const std::function<void(std::size_t, Worker&)>& body);

  // A job of one step, with its value.
  template <typename Step>
  auto run(const Step& step) {
    std::optional<std::invoke_result_t<Step, Worker&>> value;
    for_each(1, [&](std::size_t /*item*/, Worker& worker) { value.emplace(step(worker)); });
    return std::move(value).value();
  }

 private:
  friend class Worker;

  struct Queued {
    const Job& job;
    std::size_t active = 0;
    bool is_closed = false;
    std::exception_ptr failure{};
    std::condition_variable ended{};
  };

  void work();
  Queued* choose(const Queued* last) const;

  std::vector<std::unique_ptr<Worker>> workers_;
  std::mutex mutex_;  // Guards what follows.
  std::condition_variable has_work_;
  std::condition_variable is_quiet_;
  std::vector<Worker*> idle_;  // The last one is lent first, since its runners have been started.
  std::vector<Queued*> queue_;
  std::size_t running_ = 0;    // Steps, without those that wait to be alone.
  std::size_t exclusive_ = 0;  // Steps that are alone, or wait to be.
  bool is_ending_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace judge
