#include "random.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <stdexcept>
#include <vector>

namespace judge {
namespace {

using Values = std::vector<std::int64_t>;

TEST(Random, BitsAreThoseOfSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.bits(), 0xe220a8397b1dcdaf);
  EXPECT_EQ(random.bits(), 0x6e789e6aa1b965f4);
}

// Every setter's locked test data depends on these.
TEST(Random, DrawsNeverChange) {
  Random random(2024);
  EXPECT_EQ(random.integers(4, -50, 50), (Values{-12, 6, 26, 32}));
  EXPECT_EQ(random.real(-1.5, 2.25), 1.6146672508263984);
  EXPECT_EQ(random.permutation(5), (Values{2, 1, 3, 4, 5}));
  EXPECT_EQ(random.distinct(4, 10, 99), (Values{67, 86, 11, 17}));
  EXPECT_EQ(random.string(6), "pfjfuo");
  EXPECT_EQ(random.partition(20, 4), (Values{12, 1, 4, 3}));
  EXPECT_EQ(random.pick({10, 20, 30}), 20);
}

TEST(Random, ARangeYieldsBothEndsAndNothingBeyond) {
  const Values values = Random(1).integers(200, -2, 2);
  EXPECT_EQ(std::set(values.begin(), values.end()), (std::set<std::int64_t>{-2, -1, 0, 1, 2}));
}

TEST(Random, TheWidestRangeYieldsBothSigns) {
  const Values values = Random(1).integers(64, INT64_MIN, INT64_MAX);
  EXPECT_LT(*std::min_element(values.begin(), values.end()), INT64_MIN / 2);
  EXPECT_GT(*std::max_element(values.begin(), values.end()), INT64_MAX / 2);
}

TEST(Random, DistinctValuesCanFillTheirRange) {
  EXPECT_EQ(Random(1).increasing(4, -1, 2), (Values{-1, 0, 1, 2}));
  EXPECT_EQ(Random(1).increasing(2, INT64_MAX - 1, INT64_MAX), (Values{INT64_MAX - 1, INT64_MAX}));
}

TEST(Random, EveryPermutationTurnsUp) {
  Random random(1);
  std::set<Values> seen;
  for (int i = 0; i < 200; ++i) seen.insert(random.permutation(3, 0));
  EXPECT_EQ(seen.size(), 6U);
}

TEST(Random, EveryPartitionTurnsUpAndNoOtherList) {
  Random random(1);
  std::set<Values> seen;
  for (int i = 0; i < 200; ++i) seen.insert(random.partition(7, 3, 2));
  EXPECT_EQ(seen, (std::set<Values>{{3, 2, 2}, {2, 3, 2}, {2, 2, 3}}));
  EXPECT_EQ(random.partition(0, 1, 0), Values{0});
}

TEST(Random, ImpossibleRequestsAreRefused) {
  Random random(1);
  EXPECT_THROW(random.integer(2, 1), std::invalid_argument);
  EXPECT_THROW(random.pick(Values{}), std::invalid_argument);
  EXPECT_THROW(random.distinct(4, 1, 3), std::invalid_argument);
  EXPECT_THROW(random.partition(5, 3, 2), std::invalid_argument);
}

}  // namespace
}  // namespace judge
