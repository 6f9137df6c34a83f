#include "judge/search/new_tests.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

class SavingTests : public testing::Test {
 protected:
  SavingTests() {
    problem.id = "p";
    problem.origin.root = root;
    problem.origin.workspace = {root / "testdata/p"};
  }

  const TempDir temporary;
  const fs::path& root = temporary.path();
  Problem problem;
};

// The SHA-256 of "abc" starts with ba7816.
TEST_F(SavingTests, AnInputGoesIntoManualOnceAndOverwritesNothing) {
  write_file(root / "testdata/p/manual/new-ba7816.in", "mine");
  EXPECT_THAT(save_tests(problem, {}, "new", {{"abc", "Why."}, {"abc", "Again."}}),
              ElementsAre("manual/new-ba7816x", "manual/new-ba7816x"));
  EXPECT_EQ(read_file(root / "testdata/p/manual/new-ba7816x.in"), "abc");
  EXPECT_EQ(read_file(root / "testdata/p/manual/new-ba7816x.desc"), "Why.\n");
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
              ElementsAre("generated/new-111111", "generated/new-222222"));
  EXPECT_EQ(read_file(root / "generators/p/recipes.txt"),
            "old gen\n\n# One.\nnew-111111 @compose n=1\n\n# Two.\nnew-222222 @compose \"a b\"\n");
}

}  // namespace
}  // namespace judge
