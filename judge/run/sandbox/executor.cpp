#include "judge/run/sandbox/executor.h"

#include <algorithm>

#include "judge/base/interrupt.h"
#include "judge/base/parallel.h"
#include "judge/run/sandbox/communication.h"

namespace judge {

Runner& Worker::runner(SandboxPolicy policy, bool is_trusted, std::size_t index) {
  std::unique_ptr<Runner>& own = runners_[{policy, std::min(index, max_copies)}];
  if (policy == SandboxPolicy::solution && !own && starting_.valid()) own = starting_.get();
  if (!own || !own->is_usable() || index >= max_copies) {
    own.reset();
    own = sandbox_.start_runner(policy);
  }
  sandbox_.admit(is_trusted);
  return *own;
}

SandboxLevel Worker::level(bool is_trusted) {
  runner(SandboxPolicy::solution, is_trusted);
  return sandbox_.level();
}

ForkServer& Worker::fork_server(const Command& command, bool is_trusted) {
  std::vector<std::string> key = command.arguments;
  key.insert(key.end(), command.environment.begin(), command.environment.end());
  auto found = fork_servers_.find(key);
  if (found == fork_servers_.end()) {
    // Those of earlier searches would pile up.
    if (constexpr std::size_t max_servers = 32; fork_servers_.size() == max_servers)
      fork_servers_.clear();
    found =
        fork_servers_.try_emplace(key, sandbox_.start_runner(SandboxPolicy::tool), command).first;
  }
  sandbox_.admit(is_trusted);
  return found->second;
}

void Worker::run_alone(const std::function<void()>& action) {
  std::unique_lock lock(executor_.mutex_);
  ++executor_.exclusive_;
  --executor_.running_;
  executor_.is_quiet_.wait(lock, [&] { return executor_.running_ == 0; });
  ++executor_.running_;
  lock.unlock();
  ParallelLoop once(1);
  once.step([&](std::size_t /*item*/) { action(); });
  lock.lock();
  --executor_.exclusive_;
  executor_.has_work_.notify_all();
  once.rethrow_failure();
}

Executor::Executor(Sandbox& sandbox, std::size_t workers) {
  while (workers_.size() < workers)
    idle_.push_back(workers_.emplace_back(std::make_unique<Worker>(*this, sandbox)).get());
}

Executor::~Executor() {
  {
    const std::lock_guard lock(mutex_);
    is_ending_ = true;
  }
  has_work_.notify_all();
  // So that the helpers clean up side by side.
  for (const std::unique_ptr<Worker>& worker : workers_) {
    for (const auto& [key, runner] : worker->runners_) {
      if (runner) runner->hang_up();
    }
  }
}

void Executor::start_ahead() {
  constexpr std::size_t max_started = 4;
  const std::lock_guard lock(mutex_);
  for (std::size_t i = idle_.size() - std::min(idle_.size(), max_started); i < idle_.size(); ++i) {
    Worker& worker = *idle_[i];
    if (worker.starting_.valid() || worker.runners_[{SandboxPolicy::solution, 0}]) continue;
    worker.starting_ = std::async(std::launch::async, &Sandbox::start_runner, &worker.sandbox_,
                                  SandboxPolicy::solution);
  }
}

void Executor::run_job(const Job& job) {
  Queued queued{job};
  std::unique_lock lock(mutex_);
  std::size_t wanted = job.max_workers;
  for (const Queued* other : queue_) wanted += other->job.max_workers;
  while (threads_.size() < std::min(wanted, workers())) threads_.emplace_back([this] { work(); });
  queue_.push_back(&queued);
  for (std::size_t i = 0; i < std::min(job.max_workers, workers()); ++i) has_work_.notify_one();
  queued.ended.wait(lock, [&] { return queued.is_closed && queued.active == 0; });
  std::erase(queue_, &queued);
  if (queued.failure) std::rethrow_exception(queued.failure);
}

void Executor::for_each(std::size_t count, const std::function<void(std::size_t, Worker&)>& body) {
  ParallelLoop loop(count);
  const auto step = [&](Worker& worker) {
    return loop.step([&](std::size_t item) { body(item, worker); });
  };
  if (count > 0) run_job({.step = step, .max_workers = count});
  loop.rethrow_failure();
}

void Executor::work() {
  std::unique_lock lock(mutex_);
  for (Queued* queued = nullptr; !is_ending_;) {
    queued = choose(queued);
    if (queued == nullptr) {
      has_work_.wait(lock);
      continue;
    }
    Worker& worker = *idle_.back();
    idle_.pop_back();
    ++queued->active;
    ++running_;
    lock.unlock();
    bool has_more = false;
    std::exception_ptr failure;
    try {
      throw_if_interrupted();
      has_more = queued->job.step(worker);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    idle_.push_back(&worker);
    if (!queued->failure) std::swap(queued->failure, failure);
    queued->is_closed |= !has_more;
    if (--queued->active == 0 && queued->is_closed) queued->ended.notify_one();
    if (--running_ == 0) is_quiet_.notify_one();
  }
}

// Staying with a job saves setting the sandbox up for another program.
Executor::Queued* Executor::choose(const Queued* last) const {
  const auto rank = [&](const Queued* one) { return std::pair(one->active, one != last); };
  Queued* best = nullptr;
  for (Queued* const queued : queue_) {
    if (exclusive_ > 0 || queued->is_closed || queued->active == queued->job.max_workers) continue;
    if (best == nullptr || rank(queued) < rank(best)) best = queued;
  }
  return best;
}

}  // namespace judge
