#include "judge/serve/fair_queue.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

std::vector<std::int64_t> one_by_one(FairQueue& queue) {
  std::vector<std::int64_t> order;
  while (const auto ticket = queue.take()) {
    order.push_back(ticket->submission);
    queue.finish(*ticket);
  }
  return order;
}

TEST(FairQueue, PeopleTakeTurnsAndEachKeepsTheirOrder) {
  FairQueue queue(1);
  for (const std::int64_t id : {1, 2, 3, 4}) queue.add({7, id});
  queue.add({8, 5});
  queue.add({9, 6});
  queue.add({8, 7});
  EXPECT_THAT(one_by_one(queue), ElementsAre(1, 5, 6, 2, 7, 3, 4));
}

TEST(FairQueue, OneWhoFloodsLeavesRoom) {
  FairQueue queue(2);
  for (std::int64_t id = 1; id <= 100; ++id) queue.add({7, id});
  EXPECT_TRUE(queue.take() && queue.take());
  EXPECT_FALSE(queue.take());
  queue.add({8, 101});
  EXPECT_THAT(one_by_one(queue), ElementsAre(101));
}

TEST(FairQueue, NewVerdictsGoBeforeDiagnosesAndRejudging) {
  FairQueue queue(1);
  queue.add({7, 1, FairQueue::Work::rejudging});
  queue.add({8, 2, FairQueue::Work::diagnosis});
  queue.add({7, 3});
  queue.add({7, 4});
  EXPECT_THAT(one_by_one(queue), ElementsAre(3, 4, 2, 1));
}

TEST(FairQueue, ASubmissionWaitsOnceAndNeverRunsBesideItself) {
  FairQueue queue(2);
  queue.add({7, 1});
  ASSERT_TRUE(queue.take());
  queue.add({7, 1});
  queue.add({7, 1});
  EXPECT_FALSE(queue.take());
  queue.finish({7, 1});
  EXPECT_THAT(one_by_one(queue), ElementsAre(1));
}

}  // namespace
}  // namespace judge
