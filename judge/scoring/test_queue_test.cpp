#include "judge/scoring/test_queue.h"

#include <rapidcheck.h>

#include "judge/model/scoring.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

Group random_scoring(std::size_t tests) {
  Group root{.name = "",
             .points = 1000,
             .aggregate = Aggregate::sum,
             .stops_at_failure = false,
             .scores_when_failed = true};
  for (int points = 1; points <= 4; points *= 2) {
    Group group{
        .name = std::to_string(points), .points = 1.0 * points, .test_points = 1.0 * points};
    for (std::size_t test = 0; test < tests; ++test) {
      if (points == 4 || *rc::gen::arbitrary<bool>()) group.tests.push_back(test);
    }
    root.groups.push_back(group);
  }
  return root;
}

// Workers finish their tests in any order.
std::vector<TestResult> run_with(std::size_t workers, const Group& scoring,
                                 const std::vector<TestResult>& truth) {
  TestQueue queue(scoring, truth.size(), false);
  std::vector<TestQueue::Ticket> running;
  while (!queue.is_finished()) {
    while (queue.has_next() && running.size() < workers) running.push_back(queue.take());
    const auto done = running.begin() + *rc::gen::inRange<std::ptrdiff_t>(0, std::ssize(running));
    queue.record(done->test, done->stop.stop_requested() ? TestResult{} : truth[done->test]);
    running.erase(done);
  }
  return std::move(queue).results();
}

TEST(TestQueue, SkippingChangesNoScoreAndWorkersChangeNothing) {
  setenv("RC_PARAMS", "seed=1 max_success=500", 0);
  EXPECT_TRUE(rc::check([] {
    std::vector<TestResult> truth(*rc::gen::inRange<std::size_t>(1, 12));
    for (TestResult& test : truth)
      test.verdict = *rc::gen::element(Verdict::accepted, Verdict::accepted, Verdict::wrong_answer);
    const Group scoring = random_scoring(truth.size());
    const std::vector<TestResult> alone = run_with(1, scoring, truth);
    const std::vector<TestResult> together = run_with(4, scoring, truth);
    RC_ASSERT(tally(scoring, alone).score == tally(scoring, truth).score);
    for (std::size_t test = 0; test < truth.size(); ++test) {
      RC_ASSERT(code_of(alone[test].verdict) == code_of(together[test].verdict));
    }
  }));
}

}  // namespace
}  // namespace judge
