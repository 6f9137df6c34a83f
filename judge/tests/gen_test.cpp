#include <csignal>

#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

class GenCommand : public ProjectTest {
 protected:
  void SetUp() override { ASSERT_EQ(judge({"gen"}).status, 0); }

  FileTree test_data() const {
    FileTree files;
    for (const auto& file : fs::recursive_directory_iterator(root() / "testdata")) {
      files[file.path()] = file.is_directory() ? "" : read_file(file.path());
    }
    return files;
  }

  const std::string recipes = "generators/sum/recipes.txt";
  const std::string generator = "generators/sum/pair.c";
  const std::string small_input = "testdata/sum/generated/small.in";
};

TEST_F(GenCommand, TheBytesAreTheSameAtAnyJobCountAndLocale) {
  const FileTree before = test_data();
  fs::remove_all(root() / "testdata/sum/generated");
  environment = {"LC_ALL=de_DE.UTF-8"};
  EXPECT_EQ(judge({"gen", "--force", "-j", "7"}).status, 0);
  EXPECT_EQ(test_data(), before);
}

TEST_F(GenCommand, ARecipeInsertedInTheMiddleChangesNoOtherTest) {
  write(recipes, "first pair 500\n\nsmall pair 10 x3\n");
  EXPECT_EQ(
      judge({"gen", "--update"}).out,
      "sum: 6 tests, lock.json updated\n  generated/first: added\n  generated/small-3: added\n");
}

TEST_F(GenCommand, UpdateSaysWhyEachTestChanged) {
  edit(recipes, "pair 10", "pair 9");
  EXPECT_THAT(judge({"gen", "--update"}).out, HasSubstr("the input changed (arguments)"));
  edit(generator, "7919", "7907");
  EXPECT_THAT(judge({"gen", "--update"}).out,
              HasSubstr("generated/small: the input changed (generator)"));
  write("testdata/sum/manual/large.in", "999 1000\n");
  EXPECT_THAT(judge({"gen", "--update"}).out, HasSubstr("manual/large: the input changed (file)"));
  edit("solutions/sum/accepted/add.c", "%d\\n", "%d \\n");
  EXPECT_THAT(judge({"gen", "--update"}).out,
              HasSubstr("manual/large: the answer changed (reference)"));
  EXPECT_EQ(judge({"gen", "--check"}).status, 0);
}

TEST_F(GenCommand, CheckFailsOnDriftAndWritesNothing) {
  edit(recipes, "x2", "x3");
  const FileTree before = test_data();
  const Finished check = judge({"gen", "--check"});
  EXPECT_EQ(check.status, 1);
  EXPECT_THAT(check.out, HasSubstr("judge gen --update sum"));
  EXPECT_EQ(test_data(), before);
}

TEST_F(GenCommand, DriftStopsScoringButNotTheSettersOwnRun) {
  write("testdata/sum/manual/new.in", "7 7\n");
  const Finished scoring = judge({"score", "sum", "solutions/sum/accepted/add.c"});
  EXPECT_EQ(scoring.status, 1);
  EXPECT_THAT(scoring.out, IsEmpty());
  EXPECT_THAT(scoring.err,
              AllOf(HasSubstr("manual/new: added"), HasSubstr("judge gen --update sum")));

  const Finished run = judge({"run"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr("new"));
  EXPECT_THAT(run.err, HasSubstr("judge gen --update sum"));
}

TEST_F(GenCommand, AnEditThatKeepsTheSizeAndTheTimeIsNoticed) {
  for (int i = 0; i < 3; ++i) judge({"run"});
  const fs::path answer = root() / "testdata/sum/generated/manual/large.ans";
  const auto time = fs::last_write_time(answer);
  write_file(answer, "1999\n");
  fs::last_write_time(answer, time);

  EXPECT_EQ(judge({"gen", "--check"}).status, 1);
  const Finished run = judge({"run"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("manual/large.ans was altered, and has been restored"));
}

TEST_F(GenCommand, AUsersFilesInTheGeneratedFolderStay) {
  write_files(root() / "testdata/sum/generated",
              {{"notes/todo.txt", "mine"}, {"other.in", "mine"}});
  write(recipes, "renamed pair 10\n");
  EXPECT_THAT(judge({"gen", "--update"}).err, HasSubstr("other.in is not a test"));
  EXPECT_FALSE(has(small_input));
  EXPECT_EQ(read("testdata/sum/generated/notes/todo.txt"), "mine");

  write(recipes, "other pair 10\n");
  EXPECT_THAT(judge({"gen", "--update"}).err, HasSubstr("other.in was not written by judge"));
  EXPECT_EQ(read("testdata/sum/generated/other.in"), "mine");
}

TEST_F(GenCommand, AUsersFolderIsNotTakenForADraft) {
  write("testdata/sum/.generated-backup/kept", "mine");
  fs::remove(root() / small_input);
  judge({"gen"});
  EXPECT_TRUE(has("testdata/sum/.generated-backup/kept"));
}

TEST_F(GenCommand, WhatForceMadeStays) {
  use_private_cache();
  write("outside", "1 1\n");
  write("generators/sum/copy.sh", "cat '" + (root() / "outside").string() + "'");
  write(recipes, "copied copy\n");
  edit("config.json", R"("problems")",
       R"("languages": {"sh": {"extensions": [".sh"], "run": ["sh", "{main}"]}}, "problems")");
  judge({"gen", "--update", "--no-sandbox"});
  write("outside", "2 2\n");
  judge({"gen", "--update", "--force", "--no-sandbox"});
  EXPECT_EQ(judge({"gen"}).status, 0);
  EXPECT_EQ(read("testdata/sum/generated/copied.in"), "2 2\n");
}

TEST_F(GenCommand, AFailureLeavesTheOldData) {
  const FileTree before = test_data();
  write(recipes, "small pair 9 x2\nbroken pair\n");
  const Finished update = judge({"gen", "--update"});
  EXPECT_EQ(update.status, 3);
  EXPECT_THAT(update.err, AllOf(HasSubstr("recipes.txt:2"), HasSubstr("SIGSEGV")));
  EXPECT_EQ(test_data(), before);
}

TEST_F(GenCommand, AFullDiskLeavesTheOldData) {
  const FileTree before = test_data();
  edit(recipes, "pair 10", "pair 9");
  judge({"gen", "--check"});
  // With all in the cache, the first write is the first to fail. The messages go through a pipe.
  launcher = {"/bin/bash", "-c", R"(set -o pipefail; (ulimit -f 0; exec "$0" "$@") 2>&1 | cat)"};
  EXPECT_EQ(judge({"gen", "--update"}).status, 3);
  EXPECT_EQ(test_data(), before);
}

TEST_F(GenCommand, AnInterruptLeavesTheOldData) {
  const FileTree before = test_data();
  const std::string mark = root().parent_path().filename();
  write("generators/sum/slow.c", "#include <unistd.h>\nint main(void) { sleep(30); }");
  write(recipes, "small pair 9 x2\nslow slow " + mark + "-slow\n");
  Running update(command({"gen", "--update"}));
  ASSERT_TRUE(eventually([&] { return processes_mentioning(mark + "-slow") > 0; }));
  update.send(SIGINT);
  EXPECT_EQ(update.finish().status, 130);
  EXPECT_EQ(test_data(), before);
  EXPECT_EQ(processes_mentioning(mark + "-slow"), 0);
}

TEST_F(GenCommand, TwoAtOnceAgree) {
  write(recipes, "many pair 1000 x40\n");
  Running first(command({"gen", "--update"}));
  EXPECT_EQ(judge({"gen", "--update"}).status, 0);
  EXPECT_EQ(first.finish().status, 0);
  EXPECT_EQ(judge({"gen", "--check", "--force"}).status, 0);
}

TEST_F(GenCommand, AGeneratorThatIgnoresItsSeedIsReported) {
  write(generator, "#include <stdio.h>\nint main(void) { puts(\"4 4\"); }");
  EXPECT_THAT(judge({"gen"}).err,
              HasSubstr("recipes.txt:1: recipe small: `pair 10` ignores its seed"));
}

TEST_F(GenCommand, ADamagedLockIsNamedAndCanBeWrittenAnew) {
  write("testdata/sum/lock.json", "<<<<<<< HEAD\n");
  EXPECT_THAT(judge({"run"}).err,
              AllOf(HasSubstr("lock.json"), HasSubstr("judge gen --update sum")));
  EXPECT_EQ(judge({"gen", "--update"}).status, 0);
}

TEST_F(GenCommand, ALockFromALaterReleaseIsLeftAlone) {
  write("testdata/sum/lock.json", R"({"format": 2})");
  EXPECT_THAT(judge({"gen", "--update"}).err, HasSubstr("later release"));
  EXPECT_EQ(read("testdata/sum/lock.json"), R"({"format": 2})");
}

}  // namespace
}  // namespace judge
