#include "judge/search/new_tests.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

class SavingTests : public testing::Test {
 protected:
  SavingTests() {
    problem.id = "p";
    problem.origin.root = root;
    problem.policy.tidies_tests = false;
    problem.origin.workspace = {root / "testdata/p"};
  }

  const TempDir temporary;
  const fs::path& root = temporary.path();
  Problem problem;
};

TEST_F(SavingTests, AnInputGoesIntoManualOnceAndOverwritesNothing) {
  write_file(root / "testdata/p/manual/new-why.ans", "mine");
  EXPECT_THAT(save_tests(problem, {}, "new", {{"abc", "Why."}, {"abc", "Again."}}),
              ElementsAre("manual/new-why-no2", "manual/new-why-no2"));
  EXPECT_EQ(read_file(root / "testdata/p/manual/new-why-no2.in"), "abc");
  EXPECT_EQ(read_file(root / "testdata/p/manual/new-why-no2.desc"), "Why.\n");
}

TEST_F(SavingTests, ANameHasTheClausesOfTheReasonThatFit) {
  EXPECT_THAT(
      save_tests(problem, {}, "new",
                 {{"1", "u, v: a path; a = -5; the answer has a number beyond a million"},
                  {"2", "u, v: a hub that a careless Dijkstra visits again and again"},
                  {.input = "3", .description = "Why.", .title = "../é mine.cpp"}}),
      ElementsAre("manual/new-u-v-path-a-minus-5",
                  "manual/new-u-v-hub-careless-dijkstra-visits-again", "manual/new-mine-cpp"));
}

TEST_F(SavingTests, ANameKeepsEverySign) {
  EXPECT_THAT(save_tests(problem, {}, "new", {{"1", "input -1 -7; the answer has -1"}}),
              ElementsAre("manual/new-input-minus-1-minus-7-answer-minus-1"));
}

TEST_F(SavingTests, ANameNeverPutsATestIntoASubtask) {
  problem.scoring.groups = {{.name = "small", .name_patterns = {"*small*"}}};
  EXPECT_THAT(save_tests(problem, {}, "new", {{"1", "small_only.c"}, {"2", "large"}}),
              ElementsAre("manual/new-test", "manual/new-large"));
}

TEST_F(SavingTests, NorDoesThePlainNameOrItsNumber) {
  problem.scoring.groups = {{.name = "small", .name_patterns = {"*test*", "*2"}}};
  EXPECT_THAT(save_tests(problem, {}, "new", {{"1\n", "wa"}, {"2\n", "wa"}}),
              ElementsAre("manual/new-wa", "manual/new-wa-no3"));
}

TEST_F(SavingTests, OneThatNoValidatorHasSeenSaysSo) {
  save_tests(problem, {}, "new", {{.input = "1", .description = "Why", .is_unvalidated = true}});
  EXPECT_THAT(read_file(root / "testdata/p/manual/new-why.desc"), HasSubstr("No validator"));
}

TEST_F(SavingTests, AnInputThatIsATestKeepsItsName) {
  Suite suite;
  suite.tests = {{{.name = "sample/1"}, DataFile::holding("abc")}};
  EXPECT_THAT(save_tests(problem, suite, "new", {{"abc", ""}}), ElementsAre("sample/1"));
  EXPECT_TRUE(fs::is_empty(root));
}

TEST_F(SavingTests, ARecipeGoesAfterTheOthers) {
  write_file(root / "generators/p/recipes.txt", "old gen");
  EXPECT_THAT(save_tests(problem, {}, "new",
                         {{"", "One.", {"n=1"}, "111111"}, {"", "Two.", {"a b"}, "222222"}}),
              ElementsAre("generated/new-one", "generated/new-two"));
  EXPECT_EQ(read_file(root / "generators/p/recipes.txt"),
            "old gen\n\n# One.\nnew-one @compose n=1\n\n# Two.\nnew-two @compose \"a b\"\n");
}

}  // namespace
}  // namespace judge
