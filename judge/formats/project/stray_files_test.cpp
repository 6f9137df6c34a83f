#include "judge/formats/project/project.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

// The problem has no reference, which it does not need.
class UnusedFiles : public testing::Test {
 protected:
  UnusedFiles() {
    configure("");
    add({"testdata/p/sample/1.in", "testdata/p/sample/1.ans", "testdata/p/manual/deep/2.IN"});
  }

  void configure(const std::string& keys) const {
    write_file(root / "config.json",
               R"({"problems": {"p": {"time_limit_s": 1, "memory_limit_mib": 1)" + keys + "}}}");
  }
  void add(const std::vector<std::string>& names) const {
    for (const std::string& name : names) write_file(root / name, "");
  }
  Problem load() const { return Project(root).problem("p"); }

  void expect_each_named(const std::string& folder, const std::vector<std::string>& names) const {
    for (const std::string& name : names) {
      add({folder + name});
      const Problem problem = load();
      EXPECT_THAT(problem.remarks.unused_tests,
                  ElementsAre(HasSubstr(folder + name + " is not used")));
      EXPECT_EQ(problem.remarks.warnings, problem.remarks.unused_tests);
      EXPECT_EQ(problem.data.tests.size(), 2);
      fs::remove(root / (folder + name));
    }
  }

  const TempDir scratch;
  const fs::path root = scratch.path();
};

TEST_F(UnusedFiles, TestsInOtherPlacesOrUnderOtherNames) {
  expect_each_named("testdata/p/",
                    {"3.in", "input3.txt", "tests.zip", "secret/3.in", "secret/big.txt",
                     "Sample/3.in", "generated/3.in", "manual/input1.txt", "manual/01",
                     "manual/01.a", "manual/x.in.txt", "manual/x.in.1", "manual/3.ans",
                     "manual/.3.in", "manual/.old/3.in", "checker.cpp", "recipes.txt"});
}

TEST_F(UnusedFiles, ManyInOneFolderMakeOneMessage) {
  add({"testdata/p/x/1.in", "testdata/p/x/2.in", "testdata/p/x/3.in", "testdata/p/x/4.in"});
  EXPECT_THAT(load().remarks.unused_tests,
              ElementsAre(HasSubstr("x/1.in, 2.in and 2 more are not used")));
}

TEST_F(UnusedFiles, LinksToFoldersAndLinksToNothing) {
  add({"shared/3.in"});
  fs::create_symlink(root / "shared", root / "testdata/p/manual/more");
  EXPECT_THAT(load().remarks.unused_tests,
              ElementsAre(HasSubstr("manual/more is not used: links")));
  fs::remove_all(root / "testdata/p/manual");
  fs::create_symlink(root / "gone", root / "testdata/p/manual");
  EXPECT_THAT(load().remarks.unused_tests, ElementsAre(HasSubstr("p/manual is not used")));
}

TEST_F(UnusedFiles, ToolsThatWouldNeverRun) {
  expect_each_named("generators/p/", {"recipe.txt", "recipes.txt.txt", "tests.txt", "validator.ml",
                                      "validate.cpp", "checker.cpp", "3.in"});
  expect_each_named("checkers/p/", {"checker.cpp", "compare.ml"});
  add({"generators/p/strict.cpp", "checkers/p/talk.py", "checkers/p/helper.py"});
  configure(R"(, "validator": "strict.cpp", "interactor": "talk.py")");
  expect_each_named("generators/p/", {"validator.py"});
  expect_each_named("checkers/p/", {"checker.cpp"});
}

TEST_F(UnusedFiles, FoldersOfNoProblem) {
  add({"checkers/P/checker.cpp", "testdata/q/sample/1.in"});
  EXPECT_THAT(load().remarks.unused_tests,
              ElementsAre(HasSubstr("checkers/P is not used: letter case")));
  EXPECT_THAT(Project(root).unlisted_folders(), ElementsAre(HasSubstr("testdata/q is not used")));
}

TEST_F(UnusedFiles, ProgramsInUnknownLanguagesOrWithoutARecipe) {
  add({"solutions/p/accepted/a.rb", "generators/p/big.py", "generators/p/small.ml"});
  EXPECT_THAT(load().remarks.warnings,
              ElementsAre(HasSubstr("big.py makes no test"), HasSubstr("a.rb is not used")));
  write_file(root / "generators/p/recipes.txt", "a small");
  EXPECT_THAT(error_from([&] { load(); }), HasSubstr("small.ml is in no known language"));
}

TEST_F(UnusedFiles, NotesAndLeftoversAreNoTests) {
  add({"testdata/p/lock.json", "testdata/p/statement.md", "testdata/p/figures/1.png",
       "testdata/p/.generated-x/1.in", "testdata/p/sample/1.desc", "testdata/p/sample/1.in~",
       "testdata/p/sample/._1.in", "testdata/p/sample/.1.in.swp",
       "testdata/p/sample/1.in:Zone.Identifier", "testdata/p/manual/.gitkeep",
       "testdata/p/manual/.DS_Store", "testdata/p/manual/README.txt", "generators/p/validator.h",
       "generators/p/validator", "solutions/p/a.out", "checkers/p/testlib.h"});
  EXPECT_THAT(load().remarks.warnings, IsEmpty());
}

}  // namespace
}  // namespace judge
