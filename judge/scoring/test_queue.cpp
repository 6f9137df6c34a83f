#include "judge/scoring/test_queue.h"

#include "judge/model/scoring.h"

namespace judge {

TestQueue::TestQueue(const Group& scoring, std::size_t tests, bool all_tests)
    : scoring_(scoring), all_tests_(all_tests), results_(tests), matters_(tests, true) {}

TestQueue::Ticket TestQueue::take() {
  const std::size_t test = next_++;
  pass_over_needless();
  return Ticket{test, running_[test].get_token(), failures_};
}

void TestQueue::record(std::size_t test, TestResult result) {
  running_.erase(test);
  results_[test] = std::move(result);
  if (!is_failure(results_[test].verdict)) return;
  ++failures_;
  if (all_tests_) return;
  matters_ = tests_that_matter(scoring_, results_);
  for (auto& [other, stopper] : running_) {
    if (!matters_[other]) stopper.request_stop();
  }
  pass_over_needless();
}

std::vector<TestResult> TestQueue::results() && {
  for (std::size_t test = 0; test < results_.size(); ++test) {
    if (!matters_[test]) results_[test] = {};
  }
  return std::move(results_);
}

void TestQueue::pass_over_needless() {
  while (next_ < results_.size() && !matters_[next_]) ++next_;
}

}  // namespace judge
