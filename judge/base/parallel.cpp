#include "judge/base/parallel.h"

#include <sched.h>

#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

#include "judge/base/interrupt.h"

namespace judge {

std::size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void parallel_for(std::size_t count, std::size_t workers,
                  const std::function<void(std::size_t item, std::size_t worker)>& task) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::size_t failed_item = count;
  std::exception_ptr failure;

  const auto work = [&](std::size_t worker) {
    for (std::size_t item = next++; item < count; item = next++) {
      try {
        throw_if_interrupted();
        task(item, worker);
      } catch (...) {
        next = count;
        const std::lock_guard lock(mutex);
        if (item > failed_item) continue;
        failed_item = item;
        failure = std::current_exception();
      }
    }
  };
  {
    std::vector<std::jthread> threads;
    for (std::size_t worker = 1; worker < std::min(workers, count); ++worker) {
      threads.emplace_back(work, worker);
    }
    work(0);
  }
  throw_if_interrupted();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace judge
