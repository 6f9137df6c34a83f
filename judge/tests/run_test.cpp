#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

using testing::EndsWith;
using RunCommand = ProjectTest;

TEST_F(RunCommand, ShowsTestsThenGroupsThenTheScore) {
  const Finished run = judge({"run", "sum"});
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.out, AllOf(HasSubstr("small-2"), HasSubstr("30 of 30"), EndsWith("100 / 100\n")));
  EXPECT_THAT(run.out + run.err, Not(HasSubstr("\x1b")));
}

TEST_F(RunCommand, JsonHasTheContractsFields) {
  const Json document = judge({"run", "--json"}).json();
  EXPECT_EQ(document["format"], 1);
  const Json& result = document["results"][0];
  EXPECT_EQ(result["problem"], "sum");
  EXPECT_EQ(result["submission"], "solutions/sum/accepted/add.c");
  EXPECT_EQ(result["language"], "c");
  EXPECT_EQ(result["score"], 100);
  EXPECT_EQ(result["max_score"], 100);
  EXPECT_EQ(result["groups"][0],
            Json::parse(R"({"name": "small", "verdict": "AC", "score": 30, "points": 30})"));
  EXPECT_EQ(result["tests"][0]["name"], "sample/1");
  EXPECT_EQ(result["tests"][0]["input"], "testdata/sum/sample/1.in");
  EXPECT_EQ(read(result["tests"][1]["answer"]), "2000\n");
}

TEST_F(RunCommand, FindsTheProjectFromAFolderBelowIt) {
  EXPECT_EQ(judge({"-C", "solutions/sum", "run", "sum"}).status, 0);
}

TEST_F(RunCommand, ASecondRunRebuildsNothing) {
  use_private_cache();
  EXPECT_THAT(judge({"run", "-v"}).err, HasSubstr("compiling solutions/sum/accepted/add.c"));
  const Finished again = judge({"run", "-vv"});
  EXPECT_THAT(again.err, Not(HasSubstr("gcc")));
  EXPECT_THAT(again.err, Not(HasSubstr("program 10")));
}

TEST_F(RunCommand, AHeaderOutsideTheSourcesFolderIsWatched) {
  write("common/plus.h", "#define PLUS +\n");
  write("solutions/sum/accepted/add.c",
        "#include \"../../../common/plus.h\"\n" + c_solution(R"(printf("%d\n", a PLUS b);)"));
  EXPECT_EQ(judge({"run"}).status, 0);
  write("common/plus.h", "#define PLUS -\n");
  EXPECT_THAT(judge({"run"}).err, HasSubstr("disagrees with testdata/sum/sample/1.ans"));
}

TEST_F(RunCommand, ADamagedCacheIsRebuilt) {
  use_private_cache();
  judge({"run"});
  judge({"run"});
  for (const fs::path& file : list_files_below(cache())) write_file(file, "rubbish");
  EXPECT_THAT(judge({"run"}).out, EndsWith("100 / 100\n"));
}

TEST_F(RunCommand, FilesSavedOnWindowsWorkAndStayAsTheyAre) {
  judge({"gen"});
  FileTree saved;
  for (const char* name :
       {"config.json", "solutions/sum/accepted/add.c", "generators/sum/recipes.txt",
        "testdata/sum/sample/1.in", "testdata/sum/sample/1.ans", "testdata/sum/lock.json"}) {
    edit(name, "\n", "\r\n");
    saved[name] = "\xEF\xBB\xBF" + read(name);
  }
  saved["testdata/sum/manual/large.in"] = "1000 1000  \n\n\n";
  write_files(root(), saved);
  const Finished run = judge({"run"});
  EXPECT_EQ(run.status, 0) << run;
  for (const auto& [name, content] : saved) EXPECT_EQ(read(name), content);
}

TEST_F(RunCommand, ATestMayHaveAnyNameAndLackItsLastLineEnd) {
  write("testdata/sum/manual/Zoë's test.IN", "5 5");
  EXPECT_THAT(judge({"run"}).out, AllOf(HasSubstr("Zoë's test"), EndsWith("100 / 100\n")));
}

TEST_F(RunCommand, ListsProblemsWithoutBuildingAnything) {
  const Json listed = judge({"list", "--json"}).json()["problems"][0];
  EXPECT_EQ(listed["tests"], 4);
  EXPECT_EQ(listed["groups"][0]["when"], "a ≤ 10");
  EXPECT_FALSE(has("testdata/sum/generated"));
}

TEST_F(RunCommand, ValidateNamesTheGroupsOrTheFault) {
  write_files(root(), {{"a.in", "10 5\r\n"}, {"b.in", "11 5\n"}, {"c.in", "1001 5\n"}});
  const Finished run = judge({"validate", "sum", "a.in", "b.in", "c.in"});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.out,
            "a.in: legal, in small, full\nb.in: legal, in full\n"
            "c.in: illegal: line 1: expected two numbers from 0 to 1000\n");
}

TEST_F(RunCommand, CompareNeedsNoProject) {
  fs::remove(root() / "config.json");
  write_files(root(), {{"ans", "0.5\n"},
                       {"near",
                        "\xEF\xBB\xBF"
                        "0.500000001\r\n"},
                       {"far", "0.5000000011"}});
  EXPECT_EQ(judge({"compare", "ans", "near", "float_tolerance", "1e-9"}).status, 0);
  EXPECT_EQ(judge({"compare", "ans", "far", "float_tolerance", "1e-9", "--json"}).json()["verdict"],
            "WA");
  EXPECT_EQ(judge({"compare", "ans", "near"}).status, 1);
  EXPECT_EQ(judge({"compare", "ans", "near", "float_tolerance", "1e6"}).status, 2);
  EXPECT_EQ(judge({"compare", "ans", "missing"}).status, 2);
}

}  // namespace
}  // namespace judge
