#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

class UsersFiles : public ProjectTest {
 protected:
  UsersFiles() {
    write_files(root(), {{"class/ann/sum.c", c_solution()}, {"class/bo/sum.c", c_solution()}});
  }

  void expect_spared(const std::string& file, const std::string& content, Words words) const {
    write(file, content);
    words.push_back(file);
    EXPECT_EQ(judge(words).status, 2) << file;
    EXPECT_EQ(read(file), content);
  }

  const std::string canvas =
      "Student,ID,Section,Lab (1),Labs Current Points,Current Score\n"
      "Points Possible,,,10,(read only),(read only)\nann,1,A,,,\nbo,2,A,,,\n";
};

TEST_F(UsersFiles, AReportReplacesNothingButAReport) {
  const Words score{"score", "sum", "class/ann"};
  const auto with = [](Words words, const std::string& option) {
    words.push_back(option);
    return words;
  };
  expect_spared("testdata/sum/statement.md", "### `sum`\n\nAdd them.\n", with(score, "--markdown"));
  expect_spared("list.csv", "name,id\nann,1\n", {"grade", "class", "--csv"});
  expect_spared("canvas.csv", canvas, {"grade", "class", "--csv"});
  expect_spared("cy_sum.py.txt", "print(3)\n", with(score, "--csv"));
  expect_spared("di_sum.py", "", with(score, "--csv"));
  expect_spared("page.html", "<!DOCTYPE html>\n<p>Mine\n", with(score, "--html"));
  expect_spared("pom.xml", "<?xml version=\"1.0\"?>\n<project/>\n", with(score, "--junit"));
  EXPECT_EQ(judge({"score", "sum", "class", "--csv", "both", "--html", "./both"}).status, 2);
}

TEST_F(UsersFiles, FeedbackReplacesNoOtherPage) {
  write("out/bo.html", "<p>Bo's essay");
  EXPECT_EQ(judge({"grade", "class", "--feedback", "out"}).status, 2);
  EXPECT_EQ(read("out/bo.html"), "<p>Bo's essay");
  EXPECT_FALSE(has("out/ann.html"));
}

TEST_F(UsersFiles, EveryReportReplacesEveryOther) {
  write("canvas.csv", canvas);
  write("halves.csv", "LastName,FirstName,ID,Section\nann,,1,A\nbo,,2,A\n");
  write("moodle.csv",
        "Identifier,Full name,Grade,Maximum grade,Last modified (grade)\n"
        "Participant 1,ann,,10,-\nParticipant 2,bo,,10,-\n");
  write("empty", "");
  for (const Words& start : {Words{"score", "sum", "class"},
                             {"grade", "class"},
                             {"grade", "class", "--roster", "canvas.csv"},
                             {"grade", "class", "--roster", "halves.csv"},
                             {"grade", "class", "--roster", "moodle.csv"},
                             {"run"}}) {
    for (const char* const option : {"--html", "--markdown", "--junit", "--csv"}) {
      Words words = start;
      words.insert(words.end(), {option, "empty"});
      const Finished finished = judge(words);
      EXPECT_EQ(finished.status, 0) << finished;
    }
  }
}

TEST_F(UsersFiles, SavingATestApprovesNoOtherChange) {
  ASSERT_EQ(judge({"gen"}).status, 0);
  fs::remove(root() / "testdata/sum/manual/large.in");
  write("testdata/sum/manual/stray.in", "5 5\n");
  write("wrong.c", c_solution(R"(printf("%d\n", a > 100 ? 0 : a + b);)"));
  const Finished saved = judge({"stress", "sum", "wrong.c", "--save", "--seconds", "100"});
  EXPECT_THAT(
      read("testdata/sum/lock.json"),
      AllOf(HasSubstr("manual/stress-"), HasSubstr("manual/large"), Not(HasSubstr("stray"))))
      << saved;
  EXPECT_THAT(judge({"score", "sum", "wrong.c"}).err,
              AllOf(HasSubstr("manual/large: removed"), HasSubstr("manual/stray: added"),
                    Not(HasSubstr("stress-"))));
}

class Import : public ProjectTest {
 protected:
  Import() {
    write_files(root() / "pkg", {{"1.in", "1 2\n"}, {"1.out", "3\n"}, {"sol.c", c_solution()}});
  }
};

TEST_F(Import, ThatFailsLeavesNothingAndCanBeRunAgain) {
  fs::rename(root() / "solutions", root() / "kept");
  write("solutions", "a file in the folder's place");
  EXPECT_NE(judge({"import", "pkg"}).status, 0);
  EXPECT_FALSE(has("testdata/pkg"));
  fs::remove(root() / "solutions");
  EXPECT_EQ(judge({"import", "pkg"}).status, 0);
}

TEST_F(Import, ThatWasKilledCanBeRunAgainUnlessItsFilesWereEdited) {
  const std::string config = read("config.json");
  ASSERT_EQ(judge({"import", "pkg"}).status, 0);
  write("config.json", config);
  fs::remove_all(root() / "solutions/pkg");
  EXPECT_EQ(judge({"import", "pkg"}).status, 0);
  write("config.json", config);
  write("testdata/pkg/manual/mine.in", "2 2\n");
  EXPECT_THAT(judge({"import", "pkg"}).err, HasSubstr("testdata/pkg is in the way"));
  EXPECT_TRUE(has("testdata/pkg/manual/mine.in"));
}

TEST_F(UsersFiles, NoBackupIsHandedOut) {
  write_files(root() / "testdata/sum/attachments",
              {{"tool.py", ""}, {"tool.py~", ""}, {"#tool.py#", ""}, {"kit/a.h.bak", ""}});
  const Finished exported = judge({"export", "sum", "out", "--no-verify"});
  EXPECT_THAT(list_files_below(root() / "out/attachments"),
              ElementsAre(root() / "out/attachments/tool.py"));
  EXPECT_THAT(exported.err, HasSubstr("tool.py~ is left out"));
}

TEST_F(UsersFiles, InitAddsOnlyTheWorkflowToARepository) {
  write_files(root() / "contest", {{".git/HEAD", ""}, {"README.md", ""}});
  for (const char* const hash : {"a1b2c3d", "0123456789ab"})
    EXPECT_EQ(judge({"init", "contest", "--workflow", std::string("o/judge@") + hash}).status, 2);
  EXPECT_EQ(judge({"init", "contest", "--workflow", "o/judge@" + std::string(40, 'a')}).status, 0);
  EXPECT_THAT(list_files_below(root() / "contest"), ElementsAre(root() / "contest/README.md"));
  EXPECT_TRUE(has("contest/.github/workflows/review.yml"));
}

}  // namespace
}  // namespace judge
