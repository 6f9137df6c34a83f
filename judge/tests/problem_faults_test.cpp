#include "judge/base/text.h"
#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

using ProblemFaults = ProjectTest;

TEST_F(ProblemFaults, AValidatorsOwnMistakeIsNotAnIllegalInput) {
  configure(R"({"groups": null})");
  fs::remove(root() / "generators/sum/validator.c");
  for (const char* mistake : {"sys.exit(42)", "import no_such_module", "input().splitt()"}) {
    write("generators/sum/validator.py", mistake);
    const Finished gen = judge({"gen"});
    EXPECT_EQ(gen.status, 3) << gen;
    EXPECT_THAT(gen.err, HasSubstr("the validator failed"));
  }
  write("generators/sum/validator.py",
        "assert int(input().split()[0]) < 1000\nraise SystemExit(42)");
  const Finished gen = judge({"gen"});
  EXPECT_EQ(gen.status, 1);
  EXPECT_THAT(gen.err,
              AllOf(HasSubstr("large.in is not a legal input"), HasSubstr("AssertionError")));
}

TEST_F(ProblemFaults, APastedNoBreakSpaceIsNamedAndLocksNothing) {
  write("testdata/sum/manual/pasted.in", "5\u00A06\n");
  EXPECT_THAT(judge({"gen"}).err, HasSubstr("line 1 has a no-break space"));
  configure(R"({"groups": null})");
  fs::remove(root() / "generators/sum/validator.c");
  edit("solutions/sum/accepted/add.c", "return 9", "b = 0");
  const Finished gen = judge({"gen"});
  EXPECT_EQ(gen.status, 1);
  EXPECT_THAT(gen.err, HasSubstr("pasted.in: line 1 has a no-break space"));
  EXPECT_FALSE(has("testdata/sum/lock.json"));
}

TEST_F(ProblemFaults, ACheckerThatWouldNeverRunIsRefused) {
  configure(R"({"interactor": "talk.c", "checker": "check.c"})");
  for (const char* name : {"talk.c", "check.c"})
    write(std::string("checkers/sum/") + name, "int main(void) { return 42; }");
  const Finished run = judge({"run"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("check.c would never run"));
}

TEST_F(ProblemFaults, ATestThatIsNotUsedFailsVerify) {
  write("testdata/sum/secret/2.in", "5 5\n");
  const Json tests = judge({"verify", "--json"}).json()["problems"][0]["checks"][0];
  EXPECT_EQ(tests["status"], "failed");
  EXPECT_THAT(tests["findings"].dump(), HasSubstr("secret"));
}

TEST_F(ProblemFaults, JudgesOwnFilesAreNoStrayTestsWhereThereAreNoRecipes) {
  fs::remove(root() / "generators/sum/recipes.txt");
  fs::remove(root() / "generators/sum/pair.c");
  ASSERT_EQ(judge({"gen"}).status, 0);
  EXPECT_THAT(judge({"gen"}).err, IsEmpty());
}

TEST_F(ProblemFaults, FilesOneFolderTooHighAreNamed) {
  for (const char* name :
       {"checkers/check.py", "testdata/1.in", "solutions/sum/accepted/x.py.txt"}) {
    write(name, "");
    EXPECT_THAT(judge({"gen"}).err, HasSubstr(std::string(name) + " is not used"));
  }
}

TEST_F(ProblemFaults, AGeneratorsModuleIsNoUnusedGenerator) {
  write("generators/sum/made.py", "import shared\nprint(shared.pair)");
  write("generators/sum/shared.py", "pair = '7 8'");
  write("generators/sum/spare.py", "print(1, 1)");
  write("generators/sum/recipes.txt", "small pair 10 x2\nseven made\n");
  EXPECT_THAT(judge({"verify"}).out, AllOf(HasSubstr("no recipe uses generators/sum/spare.py"),
                                           Not(HasSubstr("shared.py"))));
}

TEST_F(ProblemFaults, GivenAnswersNeedNoReference) {
  configure(R"({"reference": null})");
  EXPECT_THAT(judge({"gen"}).err, HasSubstr("manual/large has no answer"));
  write("testdata/sum/manual/large.ans", "2000\n");
  fs::remove(root() / "generators/sum/recipes.txt");
  EXPECT_EQ(score("s.c", c_solution())["score"], 100);
  EXPECT_EQ(judge({"run"}).status, 0);
}

TEST_F(ProblemFaults, ACommentInTheReferenceRewritesNoLineOfTheLock) {
  judge({"gen"});
  const std::string lock = read("testdata/sum/lock.json");
  for (const char* program : {"solutions/sum/accepted/add.c", "generators/sum/pair.c"})
    write(program, "// A comment.\n" + read(program));
  EXPECT_EQ(judge({"gen", "--update"}).out, "sum: 4 tests, up to date\n");
  EXPECT_EQ(read("testdata/sum/lock.json"), lock);
}

TEST_F(ProblemFaults, ACopyOfATestlibRecipeIsNotARecipeOfTheSameName) {
  write("testlib.h", "#include <stdio.h>\n");
  write("generators/sum/count.c",
        "#include \"testlib.h\"\nint main(int argc, char** argv) { printf(\"%d 1\\n\", argc); }");
  write("generators/sum/recipes.txt", "a count x2\n");
  judge({"gen"});
  write("generators/sum/recipes.txt", "a count\na-2 count\n");
  judge({"gen", "--update"});
  EXPECT_EQ(read("testdata/sum/generated/a-2.in"), "1 1\n");
}

TEST_F(ProblemFaults, OneBrokenProblemLosesNoOthersResults) {
  edit("config.json", R"("sum": {)",
       R"("bad": {"time_limit_s": 1, "memory_limit_mib": 256, "reference": "r.c"}, "sum": {)");
  write("solutions/bad/r.c", "int main(void) { return 1; }");
  write("testdata/bad/manual/1.in", "1\n");
  const Finished run = judge({"run", "--csv", "marks.csv"});
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.out, HasSubstr("100 / 100"));
  EXPECT_THAT(run.err, HasSubstr("error: bad: on manual/1: the reference"));
  EXPECT_THAT(read("marks.csv"), AllOf(HasSubstr("\nsum,1,"), HasSubstr("\nbad,,")));
  for (const char* name : {"gen", "verify"}) {
    const Json json = judge({name, "--json"}).json();
    EXPECT_EQ(json["problems"][0]["problem"], "sum");
    EXPECT_EQ(json["errors"][0]["problem"], "bad");
    EXPECT_EQ(json["exit_code"], 3);
  }
}

TEST_F(ProblemFaults, WhenAllProblemsFailEachIsNamedAndTheWorstCodeCounts) {
  ASSERT_EQ(judge({"new", "zeta"}).status, 0);
  write("solutions/sum/accepted/add.c", "no C");
  write("generators/zeta/recipes.txt", "a missing\n");
  for (const char* name : {"run", "verify", "gen"}) {
    const Finished finished = judge({name, "--json"});
    EXPECT_EQ(finished.status, 3) << finished;
    EXPECT_EQ(finished.json()["errors"].size(), 2) << finished;
  }
}

TEST_F(ProblemFaults, VerifyTakesSolutionsOfSeveralProblems) {
  ASSERT_EQ(judge({"new", "zeta"}).status, 0);
  const Finished verified = judge(
      {"verify", "solutions/sum/accepted/add.c", "solutions/zeta/accepted/sum.cpp", "--json"});
  EXPECT_EQ(verified.json()["results"].size(), 2) << verified;
}

TEST_F(ProblemFaults, TwoPackagesOfOneNameAreTwoProblems) {
  for (const char* folder : {"x/hello", "y/hello"}) {
    write_files(root() / folder, {{"problem.yaml", "name: P\n"},
                                  {".timelimit", "1"},
                                  {"submissions/accepted/a.c", c_solution()},
                                  {"data/secret/1.in", "1 2\n"},
                                  {"data/secret/1.ans", "3\n"}});
  }
  const Json results = judge({"run", "x/hello", "y/hello", "--json"}).json()["results"];
  EXPECT_EQ(results[0]["problem"], "x/hello");
  EXPECT_EQ(results[1]["problem"], "y/hello");
}

TEST_F(ProblemFaults, VerifyTakesOneSolutionByItsNameOrPath) {
  write("solutions/sum/wrong_answer/zero.c", c_solution("puts(\"0\");"));
  write("solutions/sum/wrong_answer/right.c", c_solution());
  for (const Words& named : {Words{"verify", "sum", "--solution", "zero.c", "--json"},
                             Words{"verify", "solutions/sum/wrong_answer/zero.c", "--json"}}) {
    const Finished verify = judge(named);
    EXPECT_EQ(verify.status, 0) << verify;
    EXPECT_EQ(verify.json()["results"].size(), 1);
    EXPECT_EQ(verify.json()["problems"][0]["subset"], true);
  }
  EXPECT_EQ(judge({"verify", "sum", "--solution", "wrong_answer/right.c"}).status, 1);
  EXPECT_THAT(judge({"verify", "sum", "--solution", "wrong_answer/zeor.c"}).err,
              HasSubstr("did you mean"));
}

}  // namespace
}  // namespace judge
