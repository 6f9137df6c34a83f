#include "judge/base/parallel.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

TEST(ParallelFor, DoesEachItemOnce) {
  std::vector<int> visits(1000);
  parallel_for(visits.size(), 4, [&](std::size_t item) { ++visits[item]; });
  EXPECT_THAT(visits, testing::Each(1));
}

TEST(ParallelFor, ReportsTheFirstFailureWhateverTheWorkers) {
  const auto fail_from_seven_on = [](std::size_t item) {
    if (item >= 7) throw UsageError(std::to_string(item));
  };
  for (const std::size_t workers : {1, 2, 8}) {
    EXPECT_EQ(error_from([&] { parallel_for(100, workers, fail_from_seven_on); }), "7");
  }
}

}  // namespace
}  // namespace judge
