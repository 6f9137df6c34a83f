#include <random>
#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/tests/support/project_fixture.h"
#include "judge/tests/support/zip.h"

namespace judge {
namespace {

// The problem of adding two numbers, in one format. A solution that is wrong where a > 10 gets
// `wrong_score`.
struct SamplePackage {
  std::string name;
  FileTree files;
  double wrong_score;
  std::string config_file{};
};

std::ostream& operator<<(std::ostream& out, const SamplePackage& package) {
  return out << package.name;
}

const std::string includes = "#include <stdio.h>\n#include <stdlib.h>\n";
const std::string adder =
    includes + R"(int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b); })";
const std::string wrong_adder = replace_all(adder, "a + b", "a + b + (a > 10)");
const std::string echo =
    includes + R"(int main(int argc, char** argv) { printf("%s %s\n", argv[1], argv[2]); })";

// It reads the files that are its arguments with these numbers into `want` and `got`.
std::string checker_of(int answer, int output, const std::string& verdict) {
  return includes + R"(int main(int argc, char** argv) { int want, got = -1; fscanf(fopen(argv[)" +
         std::to_string(answer) + R"(], "r"), "%d", &want); fscanf(fopen(argv[)" +
         std::to_string(output) + R"(], "r"), "%d", &got); )" + verdict + " }";
}

const std::string testlib_checker =
    checker_of(3, 2, R"(fputs(want == got ? "ok" : "wrong answer", stderr); return want != got;)");
const std::string cms_checker = checker_of(2, 3, R"(puts(want == got ? "1" : "0");)");

SamplePackage plain_package() {
  return {"Plain",
          {{"tests/1.in", "1 2\r\n"},
           {"tests/1.OUT", "3"},
           {"tests/input20.txt", "20 22\n"},
           {"tests/output20.txt", "42\n"},
           {"sol.c", adder}},
          0};
}

SamplePackage hydro_package() {
  return {"Hydro",
          {{"problem.yaml", "title: Sum\n"},
           {"testdata/config.yaml", "time: 1500ms\nmemory: 64MB\n"},
           {"testdata/a1.in", "20 22\n"},
           {"testdata/a1.out", "42\n"},
           {"testdata/a2.in", "1 2\n"},
           {"testdata/a2.out", "3\n"},
           {"testdata/a10.in", "2 2\n"},
           {"testdata/a10.ans", "4\n"}},
          67,
          "testdata/config.yaml"};
}

SamplePackage polygon_package() {
  return {"Polygon",
          {{"problem.xml",
            R"(<?xml version="1.0"?><problem><names><name language="english" value="Sum"/></names>
  <judging input-file="" output-file=""><testset name="tests">
    <time-limit>1500</time-limit><memory-limit>67108864</memory-limit><test-count>4</test-count>
    <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
    <tests><test method="manual" sample="true" group="a" points="10"/><test method="generated" cmd="gen 20 22" group="a" points="15"/>
      <test method="generated" cmd="gen 3 4" group="b" points="30"/><test method="generated" cmd="gen 5 6" group="c" points="45"/></tests>
    <groups><group name="a" points-policy="each-test"/><group name="b" points="30" points-policy="complete-group"/>
      <group name="c" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group></groups>
  </testset></judging>
  <files><executables><executable><source path="files/gen.c"/></executable></executables></files>
  <assets><checker><source path="files/check.c"/></checker><solutions>
    <solution tag="main"><source path="solutions/add.c"/></solution>
    <solution tag="wrong-answer"><source path="solutions/bad.c"/></solution></solutions></assets></problem>)"},
           {"tests/01", "1 2\r\n"},
           {"files/gen.c", echo},
           {"files/check.c", testlib_checker},
           {"solutions/add.c", adder},
           {"solutions/bad.c", wrong_adder}},
          40,
          "problem.xml"};
}

SamplePackage library_checker_package() {
  return {"LibraryChecker",
          {{"info.toml",
            "title = 'Sum'\ntimelimit = 1.5\n[[tests]]\nname = 'example.in'\nnumber = "
            "1\n[[tests]]\nname = 'big.c'\nnumber = 2\n"
            "[[solutions]]\nname = 'bad.c'\nexpect = 'WA'\n[params]\nBASE = 1_000\n"},
           {"gen/example_00.in", "1 2\n"},
           {"gen/big.c",
            "#include \"../params.h\"\n" + includes +
                R"(int main(int argc, char** argv) { printf("%lld %s\n", BASE, argv[1]); })"},
           {"hash.json", R"({"big_01.in": ")" + sha256("1000 1\n") + "\"}"},
           {"checker.cpp", testlib_checker},
           {"verifier.cpp", "int main() {}"},
           {"sol/correct.cpp", adder},
           {"sol/bad.c", wrong_adder}},
          0,
          "info.toml"};
}

SamplePackage tps_package() {
  return {
      "Tps",
      {{"problem.json",
        R"({"name": "sum", "type": "Batch", "time_limit": 1.5, "memory_limit": 64, "has_grader": false})"},
       {"subtasks.json",
        R"({"subtask_sensitive_validators": ["check.c {subtask}"], "subtasks": {"full": {"index": 2, "score": 65},
              "samples": {"index": 0, "score": 0}, "small": {"index": 1, "score": 35}}})"},
       {"solutions.json",
        R"({"add.c": {"verdict": "model_solution"}, "bad.c": {"verdict": "incorrect", "except": {"small": "correct"}}})"},
       {"gen/data",
        "@subtask samples\nmanual one.in\n@subtask small\n@include samples\ngen 3 4\n@subtask "
        "full\n@include small\ngen 20 22\n"},
       {"gen/manual/one.in", "1 2\n"},
       {"gen/gen.c", echo},
       {"checker/checker.c", cms_checker},
       {"validator/check.c",
        includes +
            R"(int main(int argc, char** argv) { int a; scanf("%d", &a); return argv[1][0] == 's' && a > 10; })"},
       {"solution/add.c", adder},
       {"solution/bad.c", wrong_adder}},
      35,
      "gen/data"};
}

SamplePackage cms_package() {
  return {
      "Cms",
      {{"task.yaml", "nome: Sum\ntimeout: 1.5\nmemlimit: 64\ninfile: ''\noutfile: \"\"\n"},
       {"gen/GEN",
        "# A comment\n#ST: 0\n#COPY: testo/one.txt\n# ST: 25\n3 4 # small\n#ST: 75\n5 6\n20 22\n"},
       {"testo/one.txt", "1 2\n"},
       {"gen/generatore.c", echo},
       {"cor/correttore.c", cms_checker},
       {"gen/valida.c",
        includes +
            R"(int main(int argc, char** argv) { int a; fscanf(fopen(argv[1], "r"), "%d", &a); return atoi(argv[2]) < 3 && a > 10; })"},
       {"sol/soluzione.c", "#ifdef EVAL\n" + adder + "\n#endif\n"},
       {"sol/bad.c", "// @check-wrong-answer: subtask3\n" + wrong_adder}},
      25,
      "gen/GEN"};
}

class Formats : public ProjectTest {
 protected:
  Formats() { write_files(root() / "subs", {{"right.c", adder}, {"wrong.c", wrong_adder}}); }

  Json scores_on(const std::string& problem) const {
    const Finished finished = judge({"score", problem, "subs", "--json"});
    const Json document = finished.json();
    EXPECT_TRUE(document.contains("results")) << finished;
    Json scores = Json::array();
    for (const Json& result : document.value("results", Json::array()))
      scores.push_back(result["score"]);
    return scores;
  }
};

class EveryFormat : public Formats, public testing::WithParamInterface<SamplePackage> {
 protected:
  void SetUp() override { write_files(root() / "pkg", GetParam().files); }
  const Json scores{100, GetParam().wrong_score};
};

INSTANTIATE_TEST_SUITE_P(Packages, EveryFormat,
                         testing::Values(plain_package(), hydro_package(), polygon_package(),
                                         library_checker_package(), tps_package(), cms_package()),
                         testing::PrintToStringParamName());

TEST_P(EveryFormat, IsScoredInPlaceOrZippedAndNeverWrittenTo) {
  EXPECT_EQ(scores_on("pkg"), scores);
  EXPECT_EQ(list_files_below(root() / "pkg").size(), GetParam().files.size());
  write_zip(root() / "pkg.zip", {GetParam().files.begin(), GetParam().files.end()});
  EXPECT_EQ(scores_on("pkg.zip"), scores);
  if (GetParam().name == "Hydro") return;  // It has no solutions.
  const Finished verified = judge({"verify", "pkg"});
  EXPECT_EQ(verified.status, 0) << verified;
}

TEST_P(EveryFormat, IsImportedWithItsScores) {
  const Finished imported = judge({"import", "pkg", "--id", "copy"});
  ASSERT_EQ(imported.status, 0) << imported;
  EXPECT_THAT(judge({"import", "pkg", "--id", "copy"}).err, HasSubstr("already"));
  fs::remove_all(root() / "pkg");
  EXPECT_EQ(scores_on("copy"), scores);
}

TEST_P(EveryFormat, NoFileOfItMayLeadToAnother) {
  for (const auto& [name, content] : GetParam().files) {
    write("private", content);
    fs::remove(root() / "pkg" / name);
    fs::create_symlink(root() / "private", root() / "pkg" / name);
    EXPECT_THAT(judge({"list", "pkg"}).err, HasSubstr(name + " leads out of the package"));
    fs::remove(root() / "pkg" / name);
    write("pkg/" + name, content);
  }
}

TEST_P(EveryFormat, ADamagedFileIsRefusedWithoutACrash) {
  std::mt19937 random(1);
  const std::string& name =
      GetParam().config_file.empty() ? GetParam().files.begin()->first : GetParam().config_file;
  for (int round = 0; round < 30; ++round) {
    std::string text = GetParam().files.at(name);
    const std::size_t at = random() % text.size();
    text.replace(at, random() % 12, text.substr(random() % text.size(), random() % 12));
    write("pkg/" + name, text);
    EXPECT_THAT(judge({"list", "pkg"}).status, testing::AnyOf(0, 2)) << text;
  }
}

TEST_F(Formats, APlainFolderPairsItsFilesByTheUsualNamings) {
  write_files(root() / "pkg", {{"01", "1 2"},
                               {"01.a", "3"},
                               {"in/b.txt", "1 3"},
                               {"out/b.txt", "4"},
                               {"in3.in", "1 4"},
                               {"in3.out", "5"},
                               {"c.in4", "1 5"},
                               {"c.ou4", "6"},
                               {"d.in.txt", "1 6"},
                               {"d.ans.txt", "7"},
                               {"lone.in", "1 7"}});
  const Finished scored = judge({"score", "pkg", "subs/right.c", "--json"});
  EXPECT_EQ(scored.json()["results"][0]["score"], 100);
  EXPECT_EQ(scored.json()["results"][0]["tests"].size(), 5);
  EXPECT_THAT(scored.err, AllOf(HasSubstr("lone.in is not used"),
                                HasSubstr("gives no time limit, so it gets 2 s")));
  write("pkg/in3.ans", "5");
  EXPECT_THAT(judge({"list", "pkg"}).err, HasSubstr("belong to one test"));
}

TEST_F(Formats, AProjectsOwnTestsAreNoPlainFolder) {
  EXPECT_EQ(judge({"score", "testdata/sum", "subs"}).status, 2);
  write_files(root() / "subs", {{"my.in", "1 1\n"}, {"my.out", "2\n"}});
  EXPECT_EQ(judge({"-C", "subs", "list", "--json"}).json()["problems"][0]["id"], "sum");
}

TEST_F(Formats, WhatALoaderLeavesOutIsNamed) {
  const auto errors_with = [&](FileTree files, const FileTree& more) {
    fs::remove_all(root() / "pkg");
    files.insert(more.begin(), more.end());
    write_files(root() / "pkg", files);
    return judge({"list", "pkg"}).err;
  };
  EXPECT_THAT(errors_with(plain_package().files, {{"old/1.in", ""}, {"old/1.out", ""}}),
              HasSubstr("old/1.in and 1.out are not used"));
  EXPECT_THAT(errors_with(plain_package().files, {{"config.yml", ""}}),
              HasSubstr("config.yml would be ignored"));
  EXPECT_THAT(errors_with(polygon_package().files, {{"tests/05", ""}}),
              HasSubstr("tests/05 is not used"));
  EXPECT_THAT(errors_with(hydro_package().files, {{"testdata/checker.cpp", ""}}),
              HasSubstr("checker.cpp is not used"));
  EXPECT_THAT(errors_with(cms_package().files, {{"input/input9.txt", ""}}),
              HasSubstr("input9.txt is not used"));
  EXPECT_THAT(errors_with(cms_package().files, {{"check/manager", ""}}),
              HasSubstr("manager has no source"));
}

TEST_F(Formats, AnImportedProblemCannotIncludeAnothersFiles) {
  write_files(root() / "pkg", plain_package().files);
  write("pkg/sol.c",
        "#if __has_include(\"solutions/sum/accepted/add.c\")\n#include "
        "\"solutions/sum/accepted/add.c\"\n#error\n#endif\n" +
            adder);
  ASSERT_EQ(judge({"import", "pkg"}).status, 0);
  EXPECT_EQ(judge({"run", "pkg", "--json"}).json()["results"][0]["verdict"], "AC");
}

TEST_F(Formats, OptionsSupplyOrOverrideTheLimits) {
  write_files(root() / "pkg", plain_package().files);
  for (const char* problem : {"pkg", "sum"}) {
    const Finished run =
        judge({"run", problem, "--time-limit", "0.75", "--memory-limit", "99", "--json"});
    EXPECT_EQ(run.json()["results"][0]["time_limit_s"], 0.75);
    EXPECT_EQ(run.json()["results"][0]["memory_limit_mib"], 99);
    EXPECT_THAT(run.err, Not(HasSubstr("gives no")));
  }
}

TEST_F(Formats, ACheckerBesideTheTestsIsUsedOrNamed) {
  write_files(root() / "pkg", plain_package().files);
  write("pkg/checker.c", "int main(void) { return 0; }");
  EXPECT_THAT(judge({"list", "pkg"}).err, HasSubstr("checker.c is not used"));
  write("pkg/checker.c", "#include \"testlib.h\"\n" + read("pkg/checker.c"));
  EXPECT_THAT(judge({"run", "pkg"}).err, HasSubstr("set JUDGE_TESTLIB"));
  write("elsewhere.h", "\n");
  environment = {"JUDGE_TESTLIB=elsewhere.h"};
  EXPECT_EQ(scores_on("pkg"), Json({100, 100}));
}

TEST_F(Formats, AContestStandsForItsProblemsAndABrokenOneLosesNoOther) {
  FileTree files{{"day2/c/init.yml", ""}, {"__MACOSX/a/1.in", ""}, {"__MACOSX/a/1.out", ""}};
  for (const auto& [name, text] : plain_package().files) files["day1/a/" + name] = text;
  for (const auto& [name, text] : cms_package().files) files["day1/b/" + name] = text;
  write_files(root() / "contest", files);
  write_zip(root() / "contest.zip", {files.begin(), files.end()});
  for (const std::string contest : {"contest", "contest.zip"}) {
    const Finished run = judge({"run", contest, "--json"});
    EXPECT_EQ(run.json()["results"][1]["score"], 100) << run;
    EXPECT_THAT(run.err, HasSubstr(contest + "/day2/c is in the DMOJ format"));
    EXPECT_EQ(judge({"verify", "./" + contest, "--json"}).json()["problems"].size(), 2);
    EXPECT_THAT(judge({"score", contest, "subs"}).err,
                HasSubstr("holds 3 problems; name one, such as " + contest + "/day1/a"));
    EXPECT_EQ(scores_on(contest + "/day1/b"), Json({100, 25}));
  }
}

TEST_F(Formats, AContestMayKeepItsProblemsAsArchives) {
  const FileTree files = plain_package().files;
  fs::create_directory(root() / "contest");
  write_zip(root() / "contest/a.zip", {files.begin(), files.end()});
  const auto count = [&] { return judge({"list", "contest", "--json"}).json()["problems"].size(); };
  EXPECT_EQ(count(), 1);
  write_files(root() / "contest/b", files);
  EXPECT_THAT(judge({"list", "contest"}).err, HasSubstr("contest/a.zip is left out"));
  write("contest/contest.yaml", "");
  EXPECT_EQ(count(), 2);
  EXPECT_THAT(judge({"list", "contest/b/sol.c"}).err, HasSubstr("name its folder"));
}

TEST_F(Formats, APointerOfGitLfsIsNoTest) {
  write_files(root() / "pkg", plain_package().files);
  write("pkg/tests/1.in", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 4\n");
  EXPECT_THAT(judge({"score", "pkg", "subs"}).err, HasSubstr("run `git lfs pull`"));
}

TEST_F(Formats, AnArchivesFilesAreNamedAfterIt) {
  write_zip(root() / "sum.KPP", {{"top/problem.yaml", ""}, {"top/data/secret/1.in", ""}});
  EXPECT_THAT(judge({"list", "sum.KPP"}).err, HasSubstr("sum.KPP/top/data/secret/1.in"));
}

TEST_F(Formats, WhatWouldChangeAScoreIsRefusedWithItsPlace) {
  write_files(root() / "hydro", hydro_package().files);
  write("hydro/testdata/config.yaml", "time: 1s\nchecker_type: lemon\n");
  EXPECT_THAT(judge({"list", "hydro"}).err, HasSubstr("config.yaml:2: checker_type"));
  write_files(root() / "polygon", polygon_package().files);
  edit("polygon/problem.xml", "<judging ", R"(<judging run-count="2" )");
  EXPECT_THAT(judge({"list", "polygon"}).err,
              HasSubstr("problem.xml:2: judging.run-count: judge does not implement"));
  write("polygon/problem.xml", replace_all(std::string(99, '.'), ".", "<a>") +
                                   replace_all(std::string(99, '.'), ".", "</a>"));
  EXPECT_THAT(judge({"list", "polygon"}).err, HasSubstr("nested more than 32 deep"));
}

TEST_F(Formats, ATestThatIsNotItsAuthorsGivesNoScore) {
  write_files(root() / "pkg", library_checker_package().files);
  edit("pkg/info.toml", "1_000", "999");
  EXPECT_THAT(judge({"score", "pkg", "subs"}).err,
              HasSubstr("the input of big_01 does not have the SHA-256"));
}

TEST_F(Formats, CmsReadsNamedFilesAndTellsLinesApartByDefault) {
  write_files(root() / "pkg", {{"task.yaml", "time_limit: 1\nmemory_limit: 64\n"},
                               {"input/input0.txt", "1\n"},
                               {"output/output0.txt", "1 2\n"},
                               {"input/input1.txt", "2\n"},
                               {"output/output1.txt", "1\n2\n"}});
  write(
      "s.c",
      includes +
          R"(int main(void) { fputs("1  2", fopen("output.txt", "w")); return !fopen("input.txt", "r"); })");
  EXPECT_EQ(judge({"score", "pkg", "s.c", "--json"}).json()["results"][0]["score"], 50);
}

TEST_F(Formats, CmsShowsOnlyTestsThatContestantsGetAnyway) {
  write_files(root() / "cms", {{"task.yaml", "name: t\ninfile: ''\noutfile: ''\ntime_limit: 1\n"},
                               {"gen/GEN", "#ST: 0\n#COPY: a\n#COPY: b\n#ST: 100\n#COPY: c\n"},
                               {"att/example.txt", "1 2\n"},
                               {"sol/solution.c", c_solution()},
                               {"input/input0.txt", "1 2\n"},
                               {"input/input1.txt", "3 4\n"},
                               {"input/input2.txt", "5 6\n"}});
  const Json tests = judge({"run", "cms", "--json"}).json()["results"][0]["tests"];
  EXPECT_EQ(tests[0]["sample"], true);
  EXPECT_NE(tests[1].value("sample", false), true);
}

}  // namespace
}  // namespace judge
