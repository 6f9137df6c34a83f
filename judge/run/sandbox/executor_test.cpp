#include "judge/run/sandbox/executor.h"

#include <atomic>
#include <latch>
#include <set>

#include "judge/base/parallel.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

// Runners start only when a step asks for one, so these tests start no process.
class ExecutorTest : public testing::Test {
 protected:
  Progress progress;
  Sandbox sandbox{{SandboxLevel::none}, progress};
};

TEST_F(ExecutorTest, JobsFromManyThreadsShareTheWorkersAndNeverExceedThem) {
  Executor executor(sandbox, 3);
  std::mutex mutex;
  std::set<const Worker*> lent;
  std::vector<int> visits(800);
  parallel_for(8, 8, [&](std::size_t job) {
    executor.for_each(100, [&](std::size_t item, Worker& worker) {
      ++visits[job * 100 + item];
      std::unique_lock lock(mutex);
      EXPECT_TRUE(lent.insert(&worker).second);
      EXPECT_LE(lent.size(), 3);
      lock.unlock();
      std::this_thread::yield();
      lock.lock();
      lent.erase(&worker);
    });
  });
  EXPECT_THAT(visits, testing::Each(1));
}

TEST_F(ExecutorTest, StepsOfDifferentJobsOverlap) {
  Executor executor(sandbox, 2);
  std::latch both_have_begun(2);
  std::atomic<int> met = 0;
  parallel_for(2, 2, [&](std::size_t /*job*/) {
    met += executor.run([&](Worker& /*worker*/) {
      both_have_begun.arrive_and_wait();
      return 1;
    });
  });
  EXPECT_EQ(met, 2);
}

TEST_F(ExecutorTest, AStepThatRunsAloneHasNoCompanyFromAnyJob) {
  Executor executor(sandbox, 4);
  std::atomic<int> running = 0;
  std::atomic<int> times_alone = 0;
  parallel_for(3, 3, [&](std::size_t /*job*/) {
    executor.for_each(200, [&](std::size_t item, Worker& worker) {
      ++running;
      std::this_thread::yield();
      --running;
      if (item % 10 != 0) return;
      worker.run_alone([&] {
        const int others = running++;
        std::this_thread::yield();
        if (others == 0 && --running == 0) ++times_alone;
      });
    });
  });
  EXPECT_EQ(times_alone, 60);
}

TEST_F(ExecutorTest, AFailureEndsItsOwnJobOnly) {
  Executor executor(sandbox, 4);
  const auto fail_from_seven_on = [](std::size_t item, Worker& worker) {
    if (item >= 7) worker.run_alone([&] { throw UsageError(std::to_string(item)); });
  };
  EXPECT_EQ(error_from([&] { executor.for_each(100, fail_from_seven_on); }), "7");
  EXPECT_EQ(executor.run([](Worker& /*worker*/) { return 5; }), 5);
}

}  // namespace
}  // namespace judge
