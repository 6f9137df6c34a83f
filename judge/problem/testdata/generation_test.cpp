#include "judge/problem/testdata/generation.h"

#include "judge/problem/testdata/grouping.h"
#include "judge/problem/testdata/validation.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

// Every stored lock depends on this.
TEST(Seeds, AreTheFirst63BitsOfTheNamesHash) {
  EXPECT_EQ(seed_of("abc"), 0xba7816bf8f01cfeaULL >> 1);
}

TEST(ValidatorReports, AreReadExactly) {
  const InputStats stats = parse_stats(
      "chatter\nvalue n 1 9223372036854775807 2 3\n"
      "value p 0 1 0.1 0.1\nproperty tree 1\n");
  EXPECT_EQ(stats.at("n").allowed.high, 9223372036854775807.0L);
  EXPECT_TRUE(meets(stats, {{"p", {.high = 0.1}}, {"tree", {1, 1}}}));
}

TEST(Grouping, ATestJoinsEveryGroupThatItFitsOrElseOneWithoutPoints) {
  Suite suite;
  for (const Number n : {200, 201, 999})
    suite.tests.push_back({.label = {}, .stats = {{"n", {{n, n}}}}});
  suite.scoring.groups = {{.name = "small", .when = {{"n", {.high = 200}}}},
                          {.name = "medium", .when = {{"n", {.high = 500}}}}};
  assign_groups(suite);
  EXPECT_THAT(suite.scoring.groups[0].tests, ElementsAre(0));
  EXPECT_THAT(suite.scoring.groups[1].tests, ElementsAre(0, 1));
  EXPECT_THAT(suite.scoring.groups.at(2).tests, ElementsAre(2));
}

}  // namespace
}  // namespace judge
