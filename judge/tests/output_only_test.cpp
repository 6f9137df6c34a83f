#include "judge/tests/support/project_fixture.h"
#include "judge/tests/support/zip.h"

namespace judge {
namespace {

// The tests besides the sample are manual/large (1000 1000) and manual/tiny (1 1).
class OutputOnlyTask : public ProjectTest {
 protected:
  OutputOnlyTask() {
    configure(R"({"output_only": true, "groups": null})");
    fs::remove(root() / "generators/sum/recipes.txt");
    fs::remove(root() / "generators/sum/pair.c");
    write("testdata/sum/manual/tiny.in", "1 1\n");
    write("testdata/sum/statement.md", "# Sum\n");
    write_files(root() / "subs", {{"ann/LARGE.out", "2000\r\n"},
                                  {"ann/output_tiny.txt", "2"},
                                  {"bo/manual/tiny.ans", "2\n"},
                                  {"bo/huge.out", "2000\n"}});
  }

  Json results_of(Words arguments) const {
    arguments.emplace_back("--json");
    const Finished finished = judge(arguments);
    EXPECT_TRUE(finished.json().contains("results")) << finished;
    return finished.json()["results"];
  }
};

TEST_F(OutputOnlyTask, AMissingOutputScoresNothingAndAStrayOneIsNamed) {
  const Json document = judge({"score", "sum", "subs", "--json"}).json();
  EXPECT_EQ(document["results"][0]["score"], 100);
  EXPECT_EQ(document["results"][1]["score"], 50);
  EXPECT_THAT(document["results"][1].dump(), HasSubstr("there is no output for this test"));
  EXPECT_THAT(document["passed_over"].dump(), HasSubstr("subs/bo/huge.out"));
}

TEST_F(OutputOnlyTask, AZipIsASubmissionAndAProgramIsNot) {
  write_zip(root() / "cy.zip", {{"outputs/large.out", "2000\n"}, {"outputs/tiny.out", "3\n"}});
  EXPECT_EQ(results_of({"score", "sum", "cy.zip"})[0]["score"], 50);
  EXPECT_THAT(judge({"score", "sum", "solutions/sum/accepted/add.c"}).err,
              HasSubstr("a folder or a zip of outputs"));
}

TEST_F(OutputOnlyTask, AWholeFolderMayHaveItsOutputsInAnySubfolders) {
  write_files(root() / "cy", {{"part1/large.out", "2000\n"}, {"part2/tiny.out", "2\n"}});
  EXPECT_EQ(results_of({"score", "sum", "cy", "--whole-folders"})[0]["score"], 100);
}

TEST_F(OutputOnlyTask, AStrayFileDoesNotMakeAClassOneSubmission) {
  write("subs/tiny.txt", "2\n");
  EXPECT_EQ(results_of({"score", "sum", "subs", "--reuse"}).size(), 2);
}

TEST_F(OutputOnlyTask, AnOutputThatIsTooLargeLosesOnlyItsOwnTest) {
  configure(R"({"output_limit_mib": 1})");
  write("subs/ann/LARGE.out", std::string(2 * mebibyte, '1'));
  const Json result = results_of({"score", "sum", "subs/ann"})[0];
  EXPECT_EQ(result["verdict"], "OLE");
  EXPECT_EQ(result["score"], 50);
}

TEST_F(OutputOnlyTask, TwoOutputsForOneTestAreNotGuessedBetween) {
  write("subs/ann/tiny.out", "3\n");
  EXPECT_THAT(results_of({"score", "sum", "subs/ann"})[0].dump(),
              HasSubstr("a second output for manual/tiny"));
}

TEST_F(OutputOnlyTask, ABatchAndAnExportGiveTheSameScores) {
  ASSERT_EQ(judge({"batch", "plan", "b", "sum", "subs", "--shards", "1"}).status, 0);
  judge({"batch", "work", "b", "0"});
  EXPECT_EQ(results_of({"batch", "collect", "b"})[1]["score"], 50);
  const Finished exported = judge({"export", "sum", "out/sum", "--format", "2025-09"});
  ASSERT_EQ(exported.status, 0) << exported;
  EXPECT_EQ(results_of({"run", "out/sum"})[0]["score"], 100);
  ASSERT_EQ(judge({"export", "sum", "cms/sum", "--format", "cms", "--no-verify"}).status, 0);
  EXPECT_EQ(results_of({"run", "cms/sum"})[0]["score"], 100);
  write("one/output_000.txt", read("cms/sum/output/output0.txt"));
  EXPECT_EQ(results_of({"score", "cms/sum", "one"})[0]["score"], 50);
  EXPECT_THAT(judge({"export", "sum", "polygon", "--format", "polygon"}).err,
              HasSubstr("it has outputs as submissions"));
}

TEST_F(OutputOnlyTask, StressSaysWhyItCannotApply) {
  EXPECT_THAT(judge({"stress", "sum", "subs/ann"}).err, HasSubstr("sum is output-only"));
}

// Any number will do, and the least is the best.
class BestKnown : public OutputOnlyTask {
 protected:
  BestKnown() {
    configure(R"({"checker": "check.cpp"})");
    write("checkers/checker.h", read_file(JUDGE_SOURCE_DIR "/checkers/checker.h"));
    write("checkers/sum/check.cpp", R"(#include "checker.h"
int main(int argc, char** argv) {
  judge::Checker check(argc, argv);
  check.minimize(check.output.integer("x", 1, 9999), check.answer.integer("x", 1, 9999));
})");
    write("subs/ann/LARGE.out", "1000\n");
  }
};

TEST_F(BestKnown, BeatingTheJuryIsReportedAndCanBeRecorded) {
  const Json before = results_of({"score", "sum", "subs/ann"})[0];
  EXPECT_EQ(before["score"], 100);
  EXPECT_EQ(before["message"], "beats the best known answer on 1 test: manual/large");
  EXPECT_EQ(results_of({"run", "sum"})[0]["score"], 100);

  EXPECT_EQ(results_of({"score", "sum", "subs/ann", "--save-best"})[0].value("message", ""), "");
  EXPECT_EQ(results_of({"run", "sum"})[0]["score"], 75);
  write("testdata/sum/manual/large.in", "999 999\n");
  EXPECT_THAT(judge({"gen", "--update"}).err,
              HasSubstr("no test has the input that it was recorded for"));
}

TEST_F(BestKnown, ItIsAlsoReportedOfASubmissionThatFailsAnotherTest) {
  fs::remove(root() / "subs/ann/output_tiny.txt");
  EXPECT_THAT(judge({"score", "sum", "subs"}).err,
              HasSubstr("subs/ann fails a test, but beats the best known"));
}

TEST_F(BestKnown, AGivenAnswerThatBeatsTheRecordedOneTakesItsPlace) {
  results_of({"score", "sum", "subs/ann", "--save-best"});
  fs::remove_all(root() / "solutions");
  configure(R"({"reference": null})");
  write_files(root() / "testdata/sum/manual", {{"large.ans", "500\n"}, {"tiny.ans", "2\n"}});
  ASSERT_EQ(judge({"gen", "--update"}).status, 0);
  EXPECT_EQ(results_of({"score", "sum", "subs/ann"})[0]["score"], 75);
}

TEST_F(BestKnown, APackageMayRankTheLeastScoreFirst) {
  write_files(
      root() / "pkg",
      {{"problem.yaml",
        "name: Least\ntype: scoring\nvalidation: custom score\nscoring:\n  objective: min\n"},
       {".timelimit", "1"},
       {"data/secret/1.in", "1 2\n"},
       {"data/secret/1.ans", ""},
       {"output_validators/v/v.py",
        "import sys\nopen(sys.argv[3] + '/score.txt', 'w').write(input())\nsys.exit(42)\n"},
       {"submissions/accepted/a.py", "print(5)"}});
  write_files(root() / "least",
              {{"a.py", "print(7)"}, {"b.py", "print(4)"}, {"c.py", "print(1); exit(1)"}});
  EXPECT_THAT(judge({"score", "pkg", "least"}).out,
              testing::ContainsRegex("1 +least/b.py.*2 +least/a.py.*3 +least/c.py"));
}

}  // namespace

}  // namespace judge
