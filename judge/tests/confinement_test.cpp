#include <csignal>

#include "judge/base/text.h"
#include "judge/tests/support/project_fixture.h"
#include "judge/tests/support/zip.h"

namespace judge {
namespace {

struct LesserKernel {
  std::string level;  // The best that it offers.
  std::string lacks;
};

void PrintTo(const LesserKernel& kernel, std::ostream* stream) { *stream << kernel.level; }

// Runs the judge as on a machine that lacks some features.
class LesserMachine : public ProjectTest {
 protected:
  void lack(const std::string& features) { launcher = {built_program("without"), features}; }
};

class Confinement : public LesserMachine, public testing::WithParamInterface<LesserKernel> {
 protected:
  void SetUp() override {
    if (GetParam().level == "users" && geteuid() != 0) GTEST_SKIP() << "this level is for root";
    lack(GetParam().lacks);
    if (std::getenv("JUDGE_TEST_ALL_LEVELS") == nullptr &&
        judge({"run", "--tests", "sample", "--sandbox", GetParam().level}).status != 0)
      GTEST_SKIP() << "this machine does not have the level";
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

TEST_P(Confinement, TheBestLevelIsUsedAndNamed) {
  EXPECT_EQ(score("s.c", c_solution())["sandbox"], GetParam().level);
  EXPECT_EQ(judge({"score", "sum", "s.c", "--sandbox", "full"}).status,
            GetParam().level == "full" ? 0 : 3);
  write("config.json",
        R"({"problems": {}, "shipped_languages": false,)"
        R"( "languages": {"sh": {"extensions": [".sh"], "run": ["sh", "{main}"]}}})");
  const Finished doctor = judge({"doctor", "--json"});
  EXPECT_EQ(doctor.status, 0);
  EXPECT_EQ(doctor.json()["sandbox"], GetParam().level);
}

TEST_P(Confinement, AnotherProgramInTheCacheCannotBeOpened) {
  use_private_cache();
  ASSERT_EQ(judge({"gen"}).status, 0);
  std::string attempts;
  for (const fs::path& file : list_files_below(cache()))
    attempts += "if (fopen(\"" + file.native() + "\", \"r\")) return 1;\n";
  ASSERT_THAT(attempts, HasSubstr("/program"));
  EXPECT_EQ(verdict_of(c_solution(attempts + R"(printf("%d\n", a + b);)")), "AC");
}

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

INSTANTIATE_TEST_SUITE_P(Machines, Confinement,
                         testing::Values(LesserKernel{"full", "nothing"},
                                         LesserKernel{"reduced", "namespaces"},
                                         LesserKernel{"namespaces", "landlock"},
                                         LesserKernel{"users", "landlock,namespaces"}));

class RootInAContainer : public LesserMachine {
 protected:
  void SetUp() override {
    if (geteuid() != 0) GTEST_SKIP() << "this level is for root";
    lack("landlock,namespaces");
    write("s.c", c_solution());
  }

  static void set_mode(const fs::path& path, int mode) { fs::permissions(path, fs::perms(mode)); }

  void expect_refusal(const Words& arguments, const fs::path& exposed) const {
    const Finished refused = judge(arguments);
    EXPECT_EQ(refused.status, 3) << refused;
    EXPECT_THAT(refused.out + refused.err,
                HasSubstr("chmod o-rwx " + shell_quoted(exposed.native())));
  }
};

TEST_F(RootInAContainer, AnOpenProjectRunsOnlyItsOwnProgramsAndWarns) {
  for (const int mode : {0755, 0711}) {
    set_mode(root(), mode);
    expect_refusal({"score", "sum", "s.c"}, root());
  }
  const Finished own = judge({"run"});
  EXPECT_EQ(own.status, 0);
  EXPECT_THAT(own.err, HasSubstr("chmod o-rwx"));
  set_mode(root(), 0750);
  EXPECT_EQ(judge({"score", "sum", "s.c"}).status, 0);
}

TEST_F(RootInAContainer, OpenSubmissionsElsewhereAreRefused) {
  const fs::path pile = root().parent_path() / "pile";
  write_file(pile / "ann.c", c_solution());
  set_mode(pile, 0755);
  expect_refusal({"score", "sum", pile}, pile);
  set_mode(pile, 0700);
  EXPECT_EQ(judge({"score", "sum", pile}).status, 0);
}

TEST_F(RootInAContainer, AnOpenArchiveIsRefusedHoweverItIsNamed) {
  const fs::path tests = root().parent_path() / "tests.zip";
  const fs::path pile = root().parent_path() / "pile.zip";
  write_zip(tests, {{"1.in", "1 2\n"}, {"1.ans", "3\n"}});
  write_zip(pile, {{"ann.c", c_solution()}, {"bob.c", c_solution()}});
  for (const fs::path& archive : {tests, pile}) set_mode(archive, 0644);
  expect_refusal({"score", tests, "s.c"}, tests);
  expect_refusal({"score", "sum", pile / "bob.c"}, pile);
}

TEST_F(RootInAContainer, ALibraryWithAClosedPartIsNotTheSubmissionsFault) {
  const fs::path library = root().parent_path() / "library";
  write_file(library / "inner/add.sh", "echo 3");
  Json config = Json::parse(read("config.json"));
  config["languages"]["sh"] = {
      {"extensions", {".sh"}}, {"run", {"sh", "{main}"}}, {"read", {library.native()}}};
  write("config.json", config.dump());
  const auto result = [&] {
    return score("s.sh", ". " + library.native() + "/inner/add.sh", {"--tests", "sample"});
  };
  set_mode(library, 0755);
  set_mode(library / "inner", 0750);
  EXPECT_EQ(result()["verdict"], "JE");
  EXPECT_THAT(result()["message"].get<std::string>(),
              HasSubstr("chmod -R o+rX " + library.native()));
  set_mode(library / "inner", 0755);
  set_mode(library / "inner/add.sh", 0644);
  EXPECT_EQ(result()["verdict"], "AC");
}

TEST_F(RootInAContainer, ATemporaryFolderMustBeOpenButNotForAnyoneToRearrange) {
  set_mode(temporary_folder(), 0700);
  EXPECT_THAT(judge({"score", "sum", "s.c"}).err, HasSubstr("cannot reach TMPDIR"));
  set_mode(temporary_folder(), 0777);
  EXPECT_THAT(judge({"score", "sum", "s.c"}).err, HasSubstr("chmod +t"));
  set_mode(temporary_folder(), 01777);
  EXPECT_EQ(judge({"score", "sum", "s.c"}).status, 0);
}

TEST_F(RootInAContainer, AFileInTmpFailsAsAtOtherLevels) {
  set_mode(temporary_folder(), 01777);
  const std::string writes =
      "fclose(fopen(\"" + temporary_folder().native() + R"(/buffer", "w"));)";
  EXPECT_EQ(score("s.c", c_solution(writes + R"(printf("%d\n", a + b);)"))["verdict"], "RTE");
  EXPECT_TRUE(fs::is_empty(temporary_folder()));
}

TEST_F(RootInAContainer, AnOpenCacheIsRefused) {
  use_private_cache();
  ASSERT_EQ(judge({"gen"}).status, 0);
  set_mode(cache(), 0755);
  set_mode(cache() / "entries-1", 0755);
  expect_refusal({"score", "sum", "s.c"}, cache() / "entries-1");
}

TEST_F(RootInAContainer, ABatchsWorkerMindsTheProjectToo) {
  const fs::path batch = root().parent_path() / "batch";
  set_mode(root(), 0755);
  expect_refusal({"score", "sum", "s.c", "--batch", batch}, root());
  set_mode(root(), 0700);
  EXPECT_EQ(judge({"batch", "resume", batch}).status, 0);
}

TEST_F(LesserMachine, ScoreRefusesAndSaysWhyUnlessTold) {
  lack("landlock,namespaces,root");
  const Finished refused = judge({"score", "sum", "solutions/sum/accepted/add.c"});
  EXPECT_EQ(refused.status, 3);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("Landlock"), HasSubstr("--no-sandbox")));
  EXPECT_EQ(score("s.c", c_solution(), {"--no-sandbox"})["sandbox"], "none");
}

TEST_F(LesserMachine, TheProjectsOwnReferenceRunsWithAWarning) {
  lack("landlock,namespaces,root");
  const Finished run = judge({"run"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("unconfined"));
}

TEST_F(LesserMachine, DoctorSaysHowToGetOne) {
  lack("landlock,namespaces,root");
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
