#include <csignal>

#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

// Runs the judge on this machine as it is, and as on one that refuses namespaces.
class Confinement : public ProjectTest, public testing::WithParamInterface<bool> {
 protected:
  void SetUp() override {
    if (!GetParam()) launcher = {built_program("without"), "namespaces"};
  }

  std::string verdict_of(const std::string& text) const {
    return score("subs/ann/s.c", text)["verdict"];
  }
  static std::string including(const std::string& path) { return "#include \"" + path + "\"\n"; }

  void expect_nothing_left_after(int signal) {
    use_private_cache();
    configure(R"({"time_limit_s": 30})");
    judge({"gen"});
    write("s.c", c_solution(R"(fclose(fopen("litter", "w")); sleep(30);)"));
    Running scoring(command({"score", "sum", "s.c", "--html", "report.html"}));
    const std::string program = cache() / "entries-1";
    ASSERT_TRUE(eventually([&] { return processes_mentioning(program) > 0; }));
    scoring.send(signal);
    EXPECT_EQ(scoring.finish().status, 128 + signal);
    EXPECT_TRUE(eventually(
        [&] { return processes_mentioning(program) == 0 && fs::is_empty(temporary_folder()); }));
    EXPECT_FALSE(has("report.html"));
  }
};

TEST_P(Confinement, TheReferenceCannotBeIncluded) {
  EXPECT_EQ(verdict_of(including(root() / "solutions/sum/accepted/add.c")), "CE");
  EXPECT_EQ(verdict_of(including("../../solutions/sum/accepted/add.c")), "CE");
}

TEST_P(Confinement, AnotherSubmissionCannotBeIncluded) {
  write_files(root() / "subs", {{"ann/bob.c", c_solution()},
                                {"eve/all.h", c_solution()},
                                {"ann/joe/all.h", c_solution()},
                                {"ann/joe/src/main.cpp", including("all.h")}});
  EXPECT_EQ(verdict_of(including("bob.c")), "CE");
  EXPECT_EQ(verdict_of(including("../eve/all.h")), "CE");
  EXPECT_EQ(verdict_of(including("joe/all.h")), "CE");
}

TEST_P(Confinement, ItsOwnHeadersCanBeIncludedButNotThroughALink) {
  write("subs/ann/lib/own.h", c_solution());
  EXPECT_EQ(verdict_of(including("lib/own.h")), "AC");
  fs::create_symlink(root() / "solutions/sum/accepted/add.c", root() / "subs/ann/link.h");
  EXPECT_EQ(verdict_of(including("link.h")), "CE");
}

TEST_P(Confinement, AnAnswerCannotBeEmbeddedOrOpened) {
  const std::string answer = root() / "testdata/sum/sample/1.ans";
  EXPECT_EQ(verdict_of(R"(asm(".incbin \")" + answer + R"(\"");)" + "\n" + c_solution()), "CE");
  EXPECT_EQ(verdict_of(c_solution("if (!fopen(\"" + answer + R"(", "r")) printf("%d\n", a + b);)")),
            "AC");
}

TEST_P(Confinement, AProblemsOwnToolsAreConfinedToo) {
  const std::string target = root() / "planted";
  edit("generators/sum/pair.c", "const long", "fopen(\"" + target + R"(", "w"); const long)");
  EXPECT_EQ(judge({"gen"}).status, 0);
  EXPECT_FALSE(has("planted"));
}

TEST_P(Confinement, CtrlCLeavesNothingBehind) { expect_nothing_left_after(SIGINT); }

TEST_P(Confinement, EvenKillingTheJudgeLeavesNothingBehind) { expect_nothing_left_after(SIGKILL); }

INSTANTIATE_TEST_SUITE_P(Machines, Confinement, testing::Bool(), [](const auto& machine) {
  return machine.param ? "AsItIs" : "WithoutNamespaces";
});

using LesserMachine = ProjectTest;

TEST_F(LesserMachine, WithoutNamespacesTheReducedLevelIsUsedAndNamed) {
  launcher = {built_program("without"), "namespaces"};
  EXPECT_EQ(score("s.c", c_solution())["sandbox"], "reduced");
  EXPECT_EQ(judge({"score", "sum", "s.c", "--sandbox", "full"}).status, 3);
}

TEST_F(LesserMachine, ScoreRefusesAndSaysWhyUnlessTold) {
  launcher = {built_program("without"), "landlock"};
  const Finished refused = judge({"score", "sum", "solutions/sum/accepted/add.c"});
  EXPECT_EQ(refused.status, 3);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("Landlock"), HasSubstr("--no-sandbox")));
  EXPECT_EQ(score("s.c", c_solution(), {"--no-sandbox"})["sandbox"], "none");
}

TEST_F(LesserMachine, TheProjectsOwnReferenceRunsWithAWarning) {
  launcher = {built_program("without"), "landlock"};
  const Finished run = judge({"run"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("unconfined"));
}

TEST_F(LesserMachine, DoctorSaysHowToGetOne) {
  launcher = {built_program("without"), "landlock"};
  write("config.json",
        R"({"problems": {}, "shipped_languages": false,)"
        R"( "languages": {"awk": {"extensions": [".awk"], "run": ["no-such-awk"]}}})");
  const Finished doctor = judge({"doctor"});
  EXPECT_EQ(doctor.status, 1);
  EXPECT_THAT(doctor.out,
              AllOf(HasSubstr("Linux 5.13"), HasSubstr("no-such-awk, which is not on PATH")));
}

}  // namespace
}  // namespace judge
