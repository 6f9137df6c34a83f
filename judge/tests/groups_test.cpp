#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

class Groups : public ProjectTest {
 protected:
  // Of a solution that fails where the condition holds.
  Json score_failing(const std::string& condition) const {
    return score("s.c", c_solution(R"(printf("%d\n", a + b + ()" + condition + "));"))["score"];
  }
  Json exported_score(const std::string& format) const {
    write("testdata/sum/statement.md", "# Sum\n");
    const Finished exported =
        judge({"export", "sum", format + "/sum", "--format", format, "--no-verify"});
    EXPECT_EQ(exported.status, 0) << exported;
    return judge({"score", format + "/sum", "s.c", "--json"}).json()["results"][0]["score"];
  }
};

TEST_F(Groups, TakeTestsByNameAndMayNeedAnEarlierGroup) {
  configure(R"({"groups": [{"name": "large", "points": 10, "tests": "manual/*"},
                           {"name": "small", "points": 20, "tests": ["generated/small*", "sample/1"]},
                           {"name": "both", "points": 70, "tests": "generated/*", "needs": "large"}]})");
  EXPECT_EQ(score_failing("b == 2"), 80);
  EXPECT_EQ(score_failing("a == 1000"), 20);
  for (const char* format : {"legacy", "2025-09"}) EXPECT_EQ(exported_score(format), 20);
}

TEST_F(Groups, MayLeaveTheSamplesOut) {
  configure(R"({"groups": [{"name": "all", "points": 100, "samples": false}]})");
  EXPECT_EQ(score_failing("b == 2"), 100);
  for (const char* format : {"legacy", "2025-09"}) EXPECT_EQ(exported_score(format), 100);
}

TEST_F(Groups, MayWeighTheirTests) {
  configure(
      R"({"groups": [{"name": "all", "points": 100, "weights": {"manual/large": 6, "sample/*": 2}}]})");
  EXPECT_EQ(score_failing("a == 1000"), 40);
  EXPECT_EQ(score_failing("b == 2"), 80);
}

TEST_F(Groups, APatternANeedOrAWeightThatNamesNothingIsRefused) {
  configure(R"({"groups": [{"name": "all", "points": 100, "weights": {"*": 0}}]})");
  EXPECT_THAT(judge({"run"}).err, HasSubstr("gives every test the weight 0"));
  configure(R"({"groups": [{"name": "all", "points": 100, "tests": ["*", "big"]}]})");
  EXPECT_THAT(judge({"run"}).err, HasSubstr(R"(has no test that matches "big")"));
  configure(R"({"groups": [{"name": "all", "points": 100, "needs": "all"}]})");
  EXPECT_THAT(judge({"run"}).err, HasSubstr(R"("all" is not an earlier group)"));
}

}  // namespace

}  // namespace judge
