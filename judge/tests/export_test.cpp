#include "judge/base/archive.h"
#include "judge/run/sandbox/child.h"
#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

class Export : public ProjectTest {
 protected:
  Export() { write("testdata/sum/statement.md", "# Sum: #1\n\nAdd two numbers.\n"); }

  Finished exported(const std::string& destination, const std::string& format = "2025-09",
                    const std::string& problem = "sum") const {
    return judge({"export", problem, destination, "--format", format, "--no-verify"});
  }

  // What it warns of.
  std::string must_export(const std::string& destination, const std::string& format = "2025-09",
                          const std::string& problem = "sum") const {
    const Finished finished = exported(destination, format, problem);
    EXPECT_EQ(finished.status, 0) << finished;
    return finished.err;
  }

  // Of a solution that fails the large test.
  Json partial_score_in(const std::string& package) const {
    write("s.c", c_solution(R"(printf("%d\n", a > 10 ? 0 : a + b);)"));
    return judge({"score", package, "s.c", "--json"}).json()["results"][0]["score"];
  }
};

TEST_F(Export, EachFormatGoesOnToTheNextThroughAZip) {
  std::string problem = "sum";
  for (const std::string format : {"polygon", "2025-09", "cms", "domjudge"}) {
    must_export(format + "/sum.zip", format, problem);
    problem = format + "/sum.zip";
    EXPECT_EQ(partial_score_in(problem), 30) << format;
  }
}

TEST_F(Export, AZipHasTheLayoutThatItsSystemReadsAndNoLinks) {
  must_export("d.zip", "domjudge");
  must_export("k.zip");
  unpack_archive(root() / "d.zip", root() / "domjudge");
  unpack_archive(root() / "k.zip", root() / "kattis");
  EXPECT_EQ(read("domjudge/domjudge-problem.ini"), "timelimit = 1\n");
  EXPECT_TRUE(has("domjudge/problem.pdf") || has("domjudge/problem.html"));
  EXPECT_TRUE(has("kattis/k/problem.yaml"));
  for (const fs::path& file : list_files_below(root() / "domjudge"))
    EXPECT_FALSE(fs::is_symlink(file)) << file;
  const std::string first = read("k.zip");
  must_export("k.zip");
  EXPECT_EQ(read("k.zip"), first);
}

TEST_F(Export, ReplacesAnEarlierExportAndNothingElse) {
  must_export("out/sum");
  must_export("out/sum", "polygon");
  EXPECT_TRUE(has("out/sum/problem.xml"));
  EXPECT_FALSE(has("out/sum/problem.yaml") || has("out/sum/data"));

  write("out/sum/tests/.notes", "mine");
  EXPECT_THAT(exported("out/sum").err, HasSubstr("tests/.notes was added"));
  fs::remove(root() / "out/sum/tests/.notes");
  write("out/sum/tests/01", "5 5\n");
  EXPECT_THAT(exported("out/sum").err, HasSubstr("tests/01 was added to out/sum or changed"));
  EXPECT_EQ(read("out/sum/tests/01"), "5 5\n");

  write_zip_of(root() / "solutions", root() / "mine.zip");
  for (const char* const other : {"solutions", ".", "mine.zip"})
    EXPECT_THAT(exported(other).err, HasSubstr("is neither empty nor an earlier export"));
  EXPECT_THAT(exported("config.json").err, HasSubstr("is not a folder"));
}

TEST_F(Export, NeverWritesAmongTheProblemsOwnFiles) {
  must_export("out/sum");
  must_export("sum.zip");
  for (const auto& [destination, problem] :
       std::map<std::string, std::string>{{"testdata/sum/attachments", "sum"},
                                          {"out/sum", "out/sum"},
                                          {"out/sum/data/new", "out/sum"},
                                          {"sum.zip", "sum.zip"}})
    EXPECT_THAT(exported(destination, "cms", problem).err, HasSubstr("is read from"))
        << destination;
  EXPECT_THAT(exported("...zip").err, HasSubstr("give the zip a name"));
  EXPECT_THAT(exported("").err, HasSubstr("name is empty"));
}

TEST_F(Export, ExpectedScoresGoAlongOrAreNamed) {
  write("solutions/sum/other/s.c", c_solution(R"(printf("%d\n", a > 10 ? 0 : a + b);)"));
  configure(R"({"expected_scores": {"other/s.c": {"small": 30, "full": ["WA", "MLE"]}}})");
  EXPECT_THAT(must_export("k/sum"), Not(HasSubstr("expected scores")));
  EXPECT_EQ(read("k/sum/submissions/submissions.yaml"), R"("rejected/s.c":
  "secret/1-small":
    score: 30
  "secret/2-full":
    permitted: ["AC", "RTE", "WA"]
    required: ["RTE", "WA"]
)");
  must_export("again/sum", "2025-09", "k/sum");
  EXPECT_THAT(read("again/sum/submissions/submissions.yaml"),
              AllOf(HasSubstr("score: 30"), HasSubstr(R"(required: ["RTE", "WA"])")));
  EXPECT_THAT(must_export("p", "polygon"), HasSubstr("expected scores and verdicts of other/s.c"));
}

TEST_F(Export, KattisLatexKeepsTheFilesBesideIt) {
  must_export("a/sum", "legacy");
  write("a/sum/problem_statement/problem.png", "\x89PNG");
  EXPECT_THAT(must_export("b/sum", "2025-09", "a/sum"), Not(HasSubstr("left out")));
  EXPECT_TRUE(has("b/sum/statement/problem.png"));
}

TEST_F(Export, NeedsNoTypesetterForAPicture) {
  write("testdata/sum/a.svg", "<svg/>");
  write("testdata/sum/statement.md", "# Sum\n\n![](a.svg)\n");
  use_only({"gcc", "pandoc"});
  EXPECT_THAT(must_export("out/sum", "legacy"), HasSubstr("a.svg stays as it is"));
  EXPECT_TRUE(has("out/sum/problem_statement/a.svg"));
}

TEST_F(Export, ATpsGradersSecretReachesNoContestant) {
  write_files(
      root() / "tps",
      {{"problem.json",
        R"({"name": "sum", "type": "Batch", "time_limit": 1, "memory_limit": 64, "has_checker": false})"},
       {"subtasks.json",
        R"({"subtasks": {"samples": {"index": 0, "score": 0}, "all": {"index": 1, "score": 100}}})"},
       {"solutions.json", "{}"},
       {"grader/cpp/grader.cpp", "// BEGIN SECRET\n// END SECRET\n"},
       {"public/examples/01.in", "1 2\n"},
       {"statement/index.md", "# Sum\n"},
       {"tests/mapping", "samples 0-01\nall 0-01\n"},
       {"tests/0-01.in", "token\n1 2\n"},
       {"tests/0-01.out", "token\n3\n"}});
  must_export("out", "cms", "tps");
  EXPECT_THAT(list_folder(root() / "out/att"), ElementsAre(root() / "out/att/01.in"));
  judge({"statement", "./tps", "--out", "pages"});
  EXPECT_THAT(read("pages/tps.html"), Not(HasSubstr("token")));
}

TEST_F(Export, ARefusalKeepsTheEarlierExport) {
  must_export("out/sum");
  const std::vector<fs::path> before = list_folder(root() / "out/sum", Hidden::include);
  configure(R"({"groups": [{"name": "all", "points": 0.5}]})");
  judge({"gen", "--update"});
  EXPECT_THAT(exported("out/sum").err, HasSubstr("allows only whole numbers"));
  EXPECT_EQ(list_folder(root() / "out/sum", Hidden::include), before);
  EXPECT_EQ(partial_score_in("out/sum"), 30);
}

TEST_F(Export, CreditsReachEveryFormatAndSurviveAnotherExport) {
  configure(
      R"({"credits": {"authors": ["Ada: A", "Bo"], "translators": {"no": "Cy"}}, "license": "CC BY",
    "source": {"name": "Cup -- 1", "url": "https://example.org"}, "uuid": "0a1b2c3d-0000-4000-8000-123456789abc"})");
  must_export("a/sum");
  must_export("b/sum", "2025-09", "a/sum");
  for (const char* const file : {"a/sum/problem.yaml", "b/sum/problem.yaml"})
    EXPECT_THAT(read(file), HasSubstr(R"(name: "Sum: #1"
uuid: "0a1b2c3d-0000-4000-8000-123456789abc"
credits:
  authors: ["Ada: A", "Bo"]
  translators:
    "no": ["Cy"]
source:
  name: "Cup -- 1"
  url: "https://example.org"
license: "cc by"
)"));
  EXPECT_THAT(must_export("a/sum", "legacy"), HasSubstr("credits only the authors"));
  EXPECT_THAT(read("a/sum/problem.yaml"), HasSubstr(R"(author: "Ada: A, Bo")"));
  must_export("a/sum", "polygon");
  EXPECT_THAT(read("a/sum/problem.xml"),
              HasSubstr("<!-- source: Cup - - 1 https://example.org -->"));
  configure(R"({"credits": null, "source": null})");
  EXPECT_THAT(exported("a/sum").err, HasSubstr(R"(license: this needs a "rights_owner")"));
}

TEST_F(Export, FilesForContestantsGoAlongAndOthersAreNamed) {
  write("testdata/sum/statement.it.md", "# Somma\n\nSomma due numeri.\n");
  write("testdata/sum/attachments/tool.py", "pass\n");
  write("testdata/sum/attachments/more/1.in", "1 1\n");
  write("testdata/sum/sample/1.interaction", "<1 2\r\n>3\r\n");
  write("testdata/sum/ideas.md", "");
  write("testdata/sum/manual/large.desc", "The greatest.\n");
  write("testdata/sum/manual/large.hint", "");
  write("testdata/sum/sample/1.ans.statement", "three\n");
  write("testdata/sum/attachments/more/tool.py", "");
  EXPECT_THAT(must_export("k/sum"), AllOf(HasSubstr("left out: ideas.md, manual/large.hint\n"),
                                          HasSubstr("more/1.in is named 1.in"),
                                          HasSubstr("more/tool.py is named more_tool.py")));
  EXPECT_EQ(read("k/sum/data/secret/2-full/2-manual-large.yaml"),
            "description: \"The greatest.\"\n");
  EXPECT_EQ(read("k/sum/data/sample/1.ans.statement"), "three\n");
  EXPECT_THAT(read("k/sum/problem.yaml"), HasSubstr(R"("it": "Somma")"));
  EXPECT_EQ(read("k/sum/data/sample/1.interaction"), "<1 2\n>3\n");
  EXPECT_THAT(must_export("p", "polygon"), HasSubstr("the format has no .statement files"));
  EXPECT_EQ(judge({"import", "k/sum", "--id", "copy"}).status, 0);
  must_export("c", "cms", "p");
  for (const char* const file : {"k/sum/statement/problem.it.md", "k/sum/attachments/tool.py",
                                 "p/statement-sections/italian/legend.tex", "c/att/tool.py",
                                 "c/att/sample-1.interaction", "testdata/copy/attachments/tool.py"})
    EXPECT_TRUE(has(file)) << file;
}

TEST_F(Export, TheReferenceIsAcceptedWhereverItIsKept) {
  fs::rename(root() / "solutions/sum/accepted/add.c", root() / "solutions/sum/add.c");
  configure(R"({"reference": "add.c"})");
  EXPECT_THAT(must_export("out/sum"), Not(HasSubstr("add.c")));
  EXPECT_TRUE(has("out/sum/submissions/accepted/add.c"));
}

TEST_F(Export, AProblemThatIsNotReadyGetsAWarning) {
  write("solutions/sum/accepted/wrong.c", c_solution("puts(\"0\");"));
  const Finished finished = judge({"export", "sum", "out/sum"});
  EXPECT_EQ(finished.status, 0) << finished;
  EXPECT_THAT(finished.err, AllOf(HasSubstr("sum is not ready"), HasSubstr("solutions")));
}

TEST_F(Export, APackageThatFailsTheReferenceIsRefused) {
  // Its adapter cannot see this end.
  write("checkers/sum/t.py", "import os\nos._exit(42)\n");
  configure(R"({"checker": "t.py"})");
  const Finished finished = judge({"export", "sum", "out", "--format", "cms"});
  EXPECT_THAT(finished.err,
              HasSubstr("accepted/add.c gets 100 points here, but a judge error in the package"));
  EXPECT_FALSE(has("out"));
}

TEST_F(Export, AManagerGetsAnInteractorsAnswerWithItsInput) {
  write("checkers/sum/t.c", R"(#include <stdio.h>
int main(int argc, char** argv) {
  int a, b, sum, got = -1;
  if (fscanf(fopen(argv[1], "r"), "%d %d", &a, &b) + fscanf(fopen(argv[2], "r"), "%d", &sum) != 3) return 1;
  printf("%d %d\n", a, b), fflush(stdout);
  return scanf("%d", &got) == 1 && got == sum ? 42 : 43;
})");
  write_files(root() / "pkg", {{"problem.yaml", "validation: custom interactive\n"},
                               {".timelimit", "1"},
                               {"data/secret/1.in", "1 2\n"},
                               {"data/secret/1.ans", "3\n"},
                               {"output_validators/t.c", read("checkers/sum/t.c")}});
  must_export("out", "cms", "pkg");
  EXPECT_EQ(partial_score_in("out"), 100);
}

class ExportOfCredit : public Export {
 protected:
  // Its checker gives half for a sum that is one too large, in words that no search could find.
  ExportOfCredit() {
    write("checkers/sum/t.py", R"(import sys
error = int(input()) - int(open(sys.argv[2]).read())
if error == 1:
    open(sys.argv[3] + "score_" + "multiplier.txt", "w").write("0.5")
sys.exit(42 if error in (0, 1) else 43)
)");
    write("half.c", c_solution(R"(printf("%d\n", a + b + 1);)"));
    configure(R"({"checker": "t.py"})");
  }

  Json half_score_in(const std::string& format) const {
    must_export(format + "/sum", format);
    return judge({"score", format + "/sum", "half.c", "--json"}).json()["results"][0]["score"];
  }
};

TEST_F(ExportOfCredit, IsPassedOnThoughNoSolutionEarnsAny) {
  for (const char* const format : {"2025-09", "legacy", "domjudge", "cms", "polygon"})
    EXPECT_EQ(half_score_in(format), 50) << format;
}

TEST_F(ExportOfCredit, ThatNobodyKnowsOfIsNeverFullMarksInAPassFailPackage) {
  configure(R"({"groups": null})");
  EXPECT_THAT(must_export("out/sum", "legacy"), HasSubstr(R"(say what it may give with "credit")"));
  EXPECT_EQ(half_score_in("legacy"), nullptr);
}

TEST_F(ExportOfCredit, MayBeDeclared) {
  configure(R"({"groups": null, "checker": {"program": "t.py", "credit": "share"}})");
  EXPECT_EQ(half_score_in("legacy"), 50);
}

TEST_F(ExportOfCredit, MayBeShownByASolution) {
  configure(R"({"groups": null})");
  write("solutions/sum/other/half.c", read("half.c"));
  EXPECT_EQ(half_score_in("legacy"), 50);
}

TEST_F(ExportOfCredit, ThatIsDeclaredToBeNoneIsAJudgeError) {
  configure(R"({"checker": {"program": "t.py", "credit": "none"}})");
  EXPECT_EQ(score("half.c", read("half.c"))["verdict"], "JE");
}

TEST_F(ExportOfCredit, MayBeShownByASpoiltAnswer) {
  configure(R"({"groups": null})");
  const Finished finished = judge({"export", "sum", "out", "--format", "legacy"});
  EXPECT_EQ(finished.status, 0) << finished;
  EXPECT_EQ(judge({"score", "out", "half.c", "--json"}).json()["results"][0]["score"], 50);
}

TEST_F(Export, ASolutionThatNeedsItsLanguagesExtraTimeIsNamed) {
  configure(R"({"time_limit_s": 0.2})");
  edit("config.json", R"("problems")",
       R"("languages": {"python": {"time_factor": 20}}, "problems")");
  write("solutions/sum/accepted/slow.py", R"(import time
a, b = map(int, input().split())
while b == 2 and time.process_time() < 0.4: pass
print(a + b))");
  const Finished finished = judge({"export", "sum", "out", "--format", "cms"});
  EXPECT_EQ(finished.status, 0) << finished;
  EXPECT_THAT(finished.err, HasSubstr("accepted/slow.py gets 100 points here, but 0 points"));
}

TEST_F(Export, SaysInWhichOrderCmsNeedsAManagerToOpenItsFifos) {
  write("checkers/sum/m.c", "int puts(const char*);\nint main(void) { puts(\"1\"); }");
  configure(R"({"manager": {"program": "m.c"}})");
  fs::remove(root() / "testdata/sum/sample/1.ans");
  EXPECT_THAT(must_export("out", "cms"),
              HasSubstr("the one to the copy, and then the one from it"));
}

TEST_F(Export, OnlyTheJurysSolutionsKeepOnlineJudgeWhereTheSystemLacksIt) {
  const std::string text = c_solution("\n#ifdef ONLINE_JUDGE\nprintf(\"%d\\n\", a + b);\n#endif\n");
  write("solutions/sum/accepted/add.c", text);
  write("mine.c", text);
  const Finished finished = judge({"export", "sum", "out", "--format", "domjudge"});
  ASSERT_EQ(finished.status, 0) << finished;
  EXPECT_EQ(judge({"score", "out", "out/submissions/accepted/add.c"}).status, 0);
  EXPECT_EQ(judge({"score", "out", "mine.c"}).status, 1);
}

TEST_F(ExportOfCredit, IsNotAssumedAwayWhereNoAdapterCouldCatchIt) {
  write("checkers/sum/lib.py", read("checkers/sum/t.py"));
  write("checkers/sum/t.py", "import lib\n");
  EXPECT_THAT(exported("out", "legacy").err, HasSubstr(R"(with "credit" in config.json)"));
  EXPECT_EQ(half_score_in("2025-09"), 50);
}

TEST_F(ExportOfCredit, IsAlwaysPossibleInTheProtocolThatPrintsAShare) {
  write("checkers/sum/t.py", "print(1)\n");
  configure(R"({"checker": {"program": "t.py", "protocol": "cms"}, "groups": [
      {"name": "a", "points": 40, "tests": "manual/*"}, {"name": "b", "points": 60, "needs": "a"}]})");
  EXPECT_THAT(exported("out", "cms").err, HasSubstr("the group b needs a"));
}

TEST_F(Export, SamplesThatAreWorthNothingEarnNoneOfAPolygonCheckersPoints) {
  write_files(root() / "pkg",
              {{"problem.xml", R"(<problem short-name="p"><judging><testset name="tests">
      <time-limit>2000</time-limit><memory-limit>268435456</memory-limit><test-count>2</test-count>
      <input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>
      <tests><test points="0" group="0" sample="true"/><test points="10" group="1"/></tests><groups>
      <group name="0" points-policy="each-test"/><group name="1" points-policy="each-test"/></groups></testset>
      </judging><assets><checker><source path="c.py" type="python.3"/></checker></assets></problem>)"},
               {"c.py", "import sys\nprint('points 7', file=sys.stderr)\nsys.exit(7)\n"},
               {"1", "1 2\n"},
               {"1.a", "3\n"},
               {"2", "2 2\n"},
               {"2.a", "4\n"}});
  for (const std::string format : {"2025-09", "legacy", "domjudge", "polygon"}) {
    must_export(format, format, "pkg");
    EXPECT_EQ(partial_score_in(format), 7) << format;
  }
  EXPECT_EQ(judge({"import", "pkg", "--id", "copy"}).status, 0);
  EXPECT_EQ(partial_score_in("copy"), 7);
}

TEST_F(ExportOfCredit, InPointsThatNobodyKnowsOfIsNeverRescaled) {
  edit("checkers/sum/t.py", "multiplier.txt", "");
  edit("checkers/sum/t.py", R"("score_" + "")", R"("score.txt")");
  configure(R"({"groups": [{"name": "all", "points": 100, "scoring": "average"}]})");
  EXPECT_THAT(must_export("out"), HasSubstr("points in score.txt are a judge error"));
  EXPECT_EQ(half_score_in("2025-09"), nullptr);
}

TEST_F(ExportOfCredit, OfNothingStillPassesATestThatAnotherGroupNeeds) {
  edit("checkers/sum/t.py", "0.5", "0");
  write("half.c", c_solution(R"(printf("%d\n", a + b + (a == 1000));)"));
  configure(R"({"groups": [{"name": "a", "points": 40, "tests": "manual/*"},
      {"name": "b", "points": 60, "tests": "generated/*", "needs": "a"}]})");
  EXPECT_NEAR(half_score_in("polygon").get<double>(), 60, 1e-6);
}

TEST_F(ExportOfCredit, ThatAPassFailPackageIgnoresIsIgnoredAfterAnImport) {
  write_files(root() / "pkg", {{"problem.yaml", "validation: custom\n"},
                               {".timelimit", "1"},
                               {"data/secret/1.in", "1 2\n"},
                               {"data/secret/1.ans", "3\n"},
                               {"output_validators/t.py", read("checkers/sum/t.py")}});
  ASSERT_EQ(judge({"import", "pkg", "--id", "copy"}).status, 0);
  EXPECT_EQ(judge({"score", "copy", "half.c", "--json"}).json()["results"][0]["score"], 100);
}

TEST_F(Export, AnImportFromAZipKeepsDescriptionsAndNamesFilesAfterTheZip) {
  write("testdata/sum/manual/large.desc", "The greatest.\n");
  configure(R"({"groups": null})");
  use_only({"gcc", "pandoc"});  // Without typst the statement is a page, which no project takes.
  must_export("sum.zip", "domjudge");
  EXPECT_THAT(judge({"import", "sum.zip", "--id", "copy"}).err,
              HasSubstr("statement sum.zip/problem.html"));
  EXPECT_EQ(read("testdata/copy/manual/2-manual-large.desc"), "The greatest.\n");
}

}  // namespace
}  // namespace judge
