#include "judge/model/expectation.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

TEST(Expectation, AMessageIsSoughtInAllThatTheCheckerWrote) {
  Result result;
  result.verdict = Verdict::wrong_answer;
  result.labels = std::make_shared<std::vector<TestLabel>>(1);
  result.tests = {{.verdict = Verdict::wrong_answer,
                   .message = "start",
                   .whole_message = std::make_shared<DataFile>(DataFile::holding("start, end"))}};
  EXPECT_FALSE(unmet({.message = "end"}, result));
  EXPECT_TRUE(unmet({.message = "middle"}, result));
}

}  // namespace
}  // namespace judge
