#include "judge/formats/cms/testing.h"
#include "judge/formats/project/language_config.h"
#include "judge/run/toolchain/sources.h"

namespace judge {
namespace {

using testing::Contains;
using testing::Key;

class CmsTask : public TaskInRepository {
 protected:
  CmsTask() {
    write_files(
        root_,
        {{"task.yaml", ""}, {"gen/generator.py", "import shared"}, {"gen/GEN", "1\n2\n3\n"}});
  }

  Communication<ProgramPath> with_manager(FileTree files) const {
    files["check/manager.cpp"] = "";
    return std::get<Communication<ProgramPath>>(read(files).task.kind);
  }

  static FileTree scored_by(const std::string& type, const std::string& parameters) {
    return {{"task.yaml",
             "n_input: 3\nscore_type: " + type + "\nscore_type_parameters: " + parameters}};
  }

  void link(const std::string& name, const fs::path& target) const {
    write_file(target, "");
    fs::create_directories((root_ / name).parent_path());
    fs::create_symlink(target, root_ / name);
  }

  Tool generator() const {
    const Problem problem = read();
    return load_tool(problem.data.recipes.at(0).generator.value(), problem.source_rules(),
                     shipped_languages());
  }

  void expect_no_access_to(const fs::path& target) const {
    link("gen/shared.py", target);
    EXPECT_THAT(generator().source.files, ElementsAre(Key("generator.py")));
    EXPECT_THAT(generator().working_files, Not(Contains(Key("gen/shared.py"))));
    EXPECT_THAT(read().remarks.warnings, ElementsAre(HasSubstr("shared.py")));
  }
};

TEST_F(CmsTask, AManagerUsesFifosOnlyWithAStub) {
  EXPECT_FALSE(with_manager({}).uses_fifos);
  EXPECT_TRUE(with_manager({{"sol/stub.cpp", ""}}).uses_fifos);
  EXPECT_FALSE(with_manager({{"task.yaml", "user_io: std_io"}}).uses_fifos);
}

TEST_F(CmsTask, ALoneCopyGetsNoNumber) {
  EXPECT_FALSE(with_manager({}).numbers_copies);
  EXPECT_TRUE(with_manager({{"task.yaml", "num_processes: 2"}}).numbers_copies);
}

TEST_F(CmsTask, OutputOnlyGoesBeforeAManager) {
  EXPECT_TRUE(
      read({{"task.yaml", "output_only: true"}, {"check/manager.cpp", ""}}).task.is_output_only());
}

TEST_F(CmsTask, AManagerTakesTheStubAndNotTheGrader) {
  const Problem problem =
      read({{"check/manager.cpp", ""}, {"sol/stub.cpp", ""}, {"sol/grader.cpp", ""}});
  EXPECT_THAT(problem.hand_in.included_files.at("default"), ElementsAre(Key("stub.cpp")));
}

TEST_F(CmsTask, APascalLibraryGoesWithTheGrader) {
  const Problem problem = read({{"sol/grader.pas", ""}, {"sol/sumlib.pas", ""}});
  EXPECT_THAT(problem.hand_in.included_files.at("default"),
              ElementsAre(Key("grader.pas"), Key("sumlib.pas")));
  EXPECT_THAT(problem.jury.solutions, IsEmpty());
}

TEST_F(CmsTask, OneOfTwoMainSolutionsIsTheReference) {
  const Problem problem = read({{"sol/solution.py", ""}, {"sol/solution.c", ""}});
  EXPECT_EQ(problem.jury.reference.path.filename(), "solution.c");
  EXPECT_EQ(problem.jury.solutions.size(), 2);
}

TEST_F(CmsTask, TwoGeneratorsMatterOnlyIfAnInputIsMissing) {
  EXPECT_THAT(refusal({{"gen/generator.c", ""}}), HasSubstr("one job"));
  EXPECT_EQ(read({{"gen/GEN", "1\n"}, {"input/input0.txt", ""}}).data.tests.size(), 1);
}

TEST_F(CmsTask, AScoreTypeAloneCountsOnlyForTaskMaker) {
  const Problem problem = read({{"task.yaml", "score_type: Sum"}, {"gen/GEN", "#ST: 100\n1\n2\n"}});
  EXPECT_EQ(score_of(problem, "+-"), 0);
  EXPECT_THAT(problem.remarks.warnings, ElementsAre(HasSubstr("score_type")));
  EXPECT_EQ(score_of(read({{"task.yaml.orig", "score_type: Sum"}}), "+-"), 50);
}

TEST_F(CmsTask, SumGivesEachTestItsParameter) {
  EXPECT_DOUBLE_EQ(score_of(read(scored_by("Sum", "5")), "+-+"), 10);
}

TEST_F(CmsTask, SubtasksMayBePatternsListsOrMaps) {
  for (const char* const parameters :
       {"[[30, '000|001'], [70, '00']]", "[[30, '^(000|001)$'], [70, '.*']]", "[[30, 2], [70, 1]]",
        "[{max_score: 30, testcases: ['000', '001']}, {max_score: 70, testcases: ['002']}]"})
    EXPECT_EQ(score_of(read(scored_by("GroupMin", parameters)), "++-"), 30) << parameters;
}

TEST_F(CmsTask, OtherPatternsAreRefused) {
  for (const std::string pattern : {"00[01]", "000|", "000 001"})
    EXPECT_THAT(refusal(scored_by("GroupMin", "[[1, '" + pattern + "']]")),
                HasSubstr("regular expressions"));
}

TEST_F(CmsTask, AProductIsAMinimumUnlessAProgramGivesScores) {
  EXPECT_EQ(score_of(read(scored_by("GroupMul", "[[30, 2], [70, 1]]")), "+-+"), 70);
  EXPECT_THAT(refusal({{"check/checker.cpp", ""}}), HasSubstr("score_type"));
}

TEST_F(CmsTask, QuotesInGenArePlainCharacters) {
  EXPECT_THAT(read({{"gen/GEN", R"("a b")"}}).data.recipes.at(0).arguments,
              ElementsAre("\"a", "b\""));
}

TEST_F(CmsTask, CasesAreSplitAsByAShell) {
  const Problem problem = read(
      {{"gen/cases.gen", ":GEN first gen/generator.py\n:SUBTASK 100\n'a b' c\\ d \"e\\\"\" ''"}});
  EXPECT_THAT(problem.data.recipes.at(0).arguments, ElementsAre("a b", "c d", "e\"", ""));
}

TEST_F(CmsTask, CasesNumberSubtasksFromZeroAndDropSpacesFromNames) {
  const Problem problem = read(
      {{"gen/v.py", ""},
       {"gen/cases.gen",
        ":GEN g gen/generator.py\n:VAL v gen/v.py ST_NUM $ST_NAME\n:SUBTASK 100 n is small\n1"}});
  EXPECT_THAT(problem.data.tests.at(0).validator_calls.at(0).arguments,
              ElementsAre("0", "nissmall"));
}

TEST_F(CmsTask, AGeneratorGetsTheTasksVisibleFilesButNoSolutionsOrTests) {
  write_files(root_,
              {{"testo/a.tex", ""}, {".key", ""}, {"sol/a.cpp", ""}, {"output/output0.txt", ""}});
  EXPECT_THAT(generator().working_files, ElementsAre(Key("gen/GEN"), Key("gen/generator.py"),
                                                     Key("task.yaml"), Key("testo/a.tex")));
}

TEST_F(CmsTask, AGeneratorsLinksReachTheRepository) {
  link("gen/shared.py", repository_ / "shared.py");
  EXPECT_THAT(generator().source.files, Contains(Key("shared.py")));
}

TEST_F(CmsTask, ALinkToAFolderIsFollowedButNotInCircles) {
  write_file(repository_ / "lib/words.txt", "");
  fs::create_symlink(".", repository_ / "lib/again");
  fs::create_symlink(repository_ / "lib", root_ / "lib");
  EXPECT_THAT(generator().working_files, AllOf(Contains(Key("lib/words.txt")), testing::SizeIs(4)));
}

TEST_F(CmsTask, NoLinkReachesAHiddenFile) { expect_no_access_to(repository_ / ".git/config"); }

TEST_F(CmsTask, NoLinkReachesTheTasksOwnGitFolder) { expect_no_access_to(root_ / ".git/config"); }

TEST_F(CmsTask, NoLinkLeavesTheRepository) {
  expect_no_access_to(repository_.parent_path() / "x.py");
}

TEST_F(CmsTask, WithoutARepositoryNoLinkLeavesTheTask) {
  fs::remove_all(repository_ / ".git");
  expect_no_access_to(repository_ / "shared.py");
}

TEST_F(CmsTask, WhatSubmissionsGetDoesNotReachTheRepository) {
  link("sol/secret.h", repository_ / "secret.h");
  const Problem problem = read({{"sol/grader.cpp", ""}});
  EXPECT_THAT(problem.hand_in.included_files.at("default"), ElementsAre(Key("grader.cpp")));
  EXPECT_FALSE(problem.origin.may_reach(repository_ / "secret.h"));
}

TEST_F(CmsTask, AFileTooLargeForGeneratorsIsNamed) {
  write_file(root_ / "film.mp4", "");
  fs::resize_file(root_ / "film.mp4", 33 * mebibyte);
  EXPECT_THAT(read().remarks.warnings, ElementsAre(HasSubstr("film.mp4")));
}

}  // namespace
}  // namespace judge
