#pragma once

#include <map>
#include <stop_token>

#include "judge/model/group.h"
#include "judge/model/result.h"

namespace judge {

// One submission's tests: hands out those that can still matter, in order, and stops running ones
// that no longer do. Not thread-safe.
class TestQueue {
 public:
  struct Ticket {
    std::size_t test;
    std::stop_token stop;
    std::size_t failures_so_far;
  };

  TestQueue(const Group& scoring, std::size_t tests, bool all_tests);

  bool has_next() const { return next_ < results_.size(); }
  Ticket take();
  void record(std::size_t test, TestResult result);
  bool is_finished() const { return !has_next() && running_.empty(); }

  // As one worker alone would have found them: tests run in vain show as skipped.
  std::vector<TestResult> results() &&;

 private:
  void pass_over_needless();

  const Group& scoring_;
  bool all_tests_;
  std::vector<TestResult> results_;
  std::vector<bool> matters_;
  std::map<std::size_t, std::stop_source> running_;
  std::size_t next_ = 0;
  std::size_t failures_ = 0;
};

}  // namespace judge
