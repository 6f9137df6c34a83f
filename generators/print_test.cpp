#include "print.h"

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

namespace judge {
namespace {

TEST(Print, ValuesAreJoinedBySingleSpaces) {
  testing::internal::CaptureStdout();
  print_line(-1, 'x', "word", std::string("text"), std::vector<int>{}, std::vector{2, 3});
  print_line();
  print_lines(std::vector<std::pair<int, int>>{{1, 2}, {3, 4}});
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "-1 x word text 2 3\n\n1 2\n3 4\n");
}

TEST(Print, RealsHaveTheirDecimalsAndNoNegativeZero) {
  EXPECT_EQ(fixed(-2.5, 3), "-2.500");
  EXPECT_EQ(fixed(-0.001, 2), "0.00");
  EXPECT_EQ(fixed(1e20, 0), "100000000000000000000");
}

}  // namespace
}  // namespace judge
