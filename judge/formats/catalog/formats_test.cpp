#include "judge/formats/catalog/formats.h"

#include "judge/base/text.h"
#include "judge/formats/kattis/testing.h"

namespace judge {
namespace {

using testing::Contains;

// Loads packages, and runs nothing of them.
class Loader : public testing::Test {
 protected:
  void add(const FileTree& files) const { write_files(root_, files); }

  Problem read(const FileTree& files = {}) const {
    add(files);
    Problem problem;
    problem.origin.argument = problem.id = root_.filename();
    problem.origin.root = root_;
    load_package(problem, scratch_.path());
    return problem;
  }

  std::string refusal(const FileTree& files = {}) const {
    return error_from([&] { read(files); });
  }

  static std::string repeated(const std::string& text, std::size_t count) {
    return replace_all(std::string(count, '.'), ".", text);
  }

  TempDir scratch_;
  fs::path root_ = fs::canonical(scratch_.path()) / "pkg";
};

// Every test is accepted, with this credit.
std::vector<TestResult> with_credits(const std::vector<double>& credits) {
  std::vector<TestResult> results;
  results.reserve(credits.size());
  for (const double credit : credits)
    results.push_back({.verdict = Verdict::accepted, .credit = credit});
  return results;
}

// Every test is accepted, with these points.
std::vector<TestResult> with_points(const std::vector<double>& points) {
  std::vector<TestResult> results;
  results.reserve(points.size());
  for (const double each : points)
    results.push_back({.verdict = Verdict::accepted, .points = each});
  return results;
}

class Hydro : public Loader {
 protected:
  Hydro() { add({{"problem.yaml", ""}}); }

  void add_tests(const std::string& names) const {
    for (const std::string& name : words_of(names))
      add({{"testdata/" + name + ".in", ""}, {"testdata/" + name + ".out", ""}});
  }

  static FileTree config(const std::string& text) { return {{"testdata/config.yaml", text}}; }
};

TEST_F(Hydro, EmptyListsSayNothing) {
  add_tests("1 2");
  const Problem problem =
      read(config("subtasks: []\nlangs: []\nuser_extra_files: []\nsubType: ''"));
  EXPECT_EQ(score_of(problem, "+-"), 50);
  EXPECT_THAT(problem.remarks.warnings, IsEmpty());
}

TEST_F(Hydro, OnlyNumberedFilesAreTestsAndTheHighestGetsTheLargerShare) {
  add_tests("a2 b1 3_large sample");
  const Problem problem = read();
  EXPECT_EQ(problem.data.tests.at(0).name, "b1");
  EXPECT_EQ(score_of(problem, "--+"), 34);
  EXPECT_THAT(problem.remarks.unused_tests, ElementsAre(HasSubstr("sample.in is not used")));
}

TEST_F(Hydro, ADashMakesASubtaskWhateverTheEnding) {
  for (const std::string name : {"1-1", "1-2", "2-1"})
    add({{"testdata/" + name + ".in.txt", ""}, {"testdata/" + name + ".out.txt", ""}});
  EXPECT_EQ(score_of(read(), "+-+"), 50);
}

TEST_F(Hydro, SubtasksGoByTheirIdsAndCasesTakeTheirPlace) {
  add_tests("1 2");
  const std::string subtasks = R"(subtasks:
- {id: 2, score: 70, if: [1], cases: [{input: 2.in, output: 2.out}]}
- {id: 1, cases: [{input: ./1.in, output: 1.out}]}
)";
  EXPECT_EQ(score_of(read(config(subtasks)), "+-"), 30);
  const Problem problem = read(
      config(subtasks + "cases: [{input: 1.in, output: 1.out}, {input: 2.in, output: 2.out}]"));
  EXPECT_EQ(score_of(problem, "+-"), 50);
  EXPECT_THAT(problem.remarks.warnings, ElementsAre(HasSubstr("subtasks: not used")));
}

class HydroWithChecker : public Hydro {
 protected:
  Problem read_with(const std::string& subtasks, const std::string& type = "testlib") const {
    add_tests("1 2 3");
    add({{"testdata/c.cpp", ""}});
    return read(config("checker: c.cpp\nchecker_type: " + type + "\nsubtasks:\n" + subtasks));
  }

  const std::string two_subtasks_ = R"(
- {id: 1, score: 25, cases: [{input: 1.in, output: 1.out}, {input: 2.in, output: 2.out}]}
- {id: 2, score: 75, if: [1], cases: [{input: 3.in, output: 3.out}]})";
};

TEST_F(HydroWithChecker, PartialCreditIsRoundedDownAndUnlocksNothing) {
  const Tally total = tally(read_with(two_subtasks_).scoring, with_credits({0.5, 1, 1}));
  EXPECT_EQ(total.score, 12);
  EXPECT_EQ(total.verdict, Verdict::wrong_answer);
}

TEST_F(HydroWithChecker, ATestAfterPartialCreditMayEarnLess) {
  const Problem problem = read_with(two_subtasks_);
  EXPECT_EQ(tally(problem.scoring, with_credits({0.5, 0.2, 1})).score, 5);
  std::vector<TestResult> results = with_credits({0.5, 1, 1});
  results[1].verdict = Verdict::time_limit;
  EXPECT_EQ(tally(problem.scoring, results).score, 0);
}

TEST_F(HydroWithChecker, EachCaseOfASumIsRoundedDown) {
  const Problem problem = read_with(R"(- {type: sum, score: 10, cases: [
      {input: 1.in, output: 1.out}, {input: 2.in, output: 2.out}]})");
  EXPECT_EQ(tally(problem.scoring, with_credits({0.5, 0.5})).score, 4);
}

TEST_F(HydroWithChecker, ANumberAboveOneIsAPercentage) {
  EXPECT_TRUE(read_with(two_subtasks_).task.checker.value().credit.takes_percent);
}

TEST_F(HydroWithChecker, AKattisCheckersScoreDoesNotCount) {
  EXPECT_EQ(tally(read_with(two_subtasks_, "kattis").scoring, with_points({1, 1, 1})).score, 100);
}

TEST_F(Hydro, ASubtaskWithoutPointsBarsNoOther) {
  add_tests("1 2");
  const Problem problem = read(config(R"(subtasks:
- {id: 1, score: 0, cases: [{input: 1.in, output: 1.out}]}
- {id: 2, score: 100, if: [1], cases: [{input: 2.in, output: 2.out}]})"));
  EXPECT_EQ(score_of(problem, "-+"), 100);
}

TEST_F(Hydro, TestsInSubfoldersOrWithOtherEndingsDoNotCount) {
  add_tests("1 old/2");
  const Problem problem = read({{"testdata/3.in", ""}, {"testdata/3.a", ""}});
  EXPECT_EQ(problem.data.tests.size(), 1);
  EXPECT_EQ(problem.remarks.unused_tests.size(), 2);
}

TEST_F(Hydro, ItsOwnCheckersCompareLines) {
  add_tests("1");
  EXPECT_THAT(read().checker_options.words(),
              ElementsAre("case_sensitive", "line_sensitive", "trimmed_lines"));
  EXPECT_THAT(read(config("checker_type: strict")).checker_options.words(),
              ElementsAre("case_sensitive", "line_sensitive", "exact_lines"));
}

TEST_F(Hydro, TheSettingsThatWereReadAreNoted) {
  add_tests("1");
  EXPECT_THAT(read(config("")).remarks.settings_files,
              ElementsAre(root_ / "problem.yaml", root_ / "testdata/config.yaml"));
}

TEST_F(Hydro, WhatWouldScoreDifferentlyIsRefused) {
  add_tests("1 2");
  EXPECT_THAT(refusal({{"testdata/config.ini", "1\n1.in|1.out|1|100\n"}}),
              HasSubstr("config.ini would be ignored"));
  for (const auto& [text, complaint] : std::map<std::string, std::string>{
           {"redirect: a/1", "redirect: judge does not implement"},
           {"filename: ..", "expected a plain name"},
           {"subtasks: [{cases: []}]", "has no cases"},
           {"subtasks: [&a {id: 1, cases: [{input: 1.in, output: 1.out}]}, *a]", "two subtasks"},
           {"cases: [{input: 1.in, output: 1.out}, {input: 1.in, output: 2.out}]",
            "another output"}})
    EXPECT_THAT(refusal(config(text)), HasSubstr(complaint));
}

TEST_F(Hydro, ATestsNameCannotLeadOutOfAFolder) {
  add_tests("1 ../2");
  EXPECT_EQ(read(config("cases: [{input: ../../pkg/testdata/1.in, output: 1.out}]"))
                .data.tests.at(0)
                .name,
            "1");
  EXPECT_THAT(refusal(config("cases: [{input: ../2.in, output: 1.out}]")),
              HasSubstr("cannot be named \"../2\""));
}

TEST_F(Hydro, AStatementThatLeadsOutIsDropped) {
  add_tests("1");
  add({{"../private.md", ""}});
  fs::create_symlink("../private.md", root_ / "problem.md");
  EXPECT_EQ(read().statement.path, "");
  EXPECT_THAT(read().remarks.warnings,
              ElementsAre(HasSubstr("problem.md leads out of the package")));
}

TEST_F(Hydro, ItsTestdataIsAProblemByItself) {
  add_tests("1 2");
  add(config("time: 3s"));
  root_ /= "testdata";
  EXPECT_EQ(read().limits.run.time_s, 3);
  EXPECT_EQ(score_of(read(), "+-"), 50);
  EXPECT_THAT(refusal({{"config.yaml", "theme: dark"}}), HasSubstr("not Hydro's settings"));
}

TEST_F(Hydro, ARefusalGivesItsCause) {
  EXPECT_THAT(refusal({{"testdata/1.in", ""}}),
              AllOf(HasSubstr("has no tests"), HasSubstr("1.in is not used")));
  EXPECT_THAT(refusal(config("checker_type: testlib\nchecker: ncmp")),
              HasSubstr("checkers/ncmp.cpp"));
  EXPECT_THAT(refusal(config("title: a: b")), HasSubstr("put quotes around"));
  EXPECT_THAT(refusal({{"testdata/config.yaml", ""}, {"testdata/Config.yaml", ""}}),
              HasSubstr("Config.yaml would be ignored"));
}

class Tps : public Loader {
 protected:
  Tps() {
    add({{"problem.json", settings("")},
         {"subtasks.json", R"({"subtasks": {"a": {"index": 0, "score": 100}}})"},
         {"solutions.json", "{}"},
         {"gen/data", "@subtask a\ngen 1\n"},
         {"gen/gen.cpp", ""}});
  }

  static std::string settings(const std::string& more) {
    return R"({"type": "Batch", "time_limit": 1, "memory_limit": 64, "has_grader": false,)" + more +
           R"("has_checker": false})";
  }
};

TEST_F(Tps, NoTestIsLostInSilence) {
  for (const auto& [text, complaint] : std::map<std::string, std::string>{
           {"@subtask a\n@include smal\ngen 1",
            "gen/data:2: no earlier subtask or testset is named smal"},
           {"gen 0\n@subtask a\ngen 1", "gen/data:1: this must follow"},
           {"@testset t\ngen 1\n@testset t\ngen 2", "two tests would be named t-01"},
           {"@testset ../../pkg/t\ngen 1\n@subtask a\n@include ../../pkg/t", "cannot be named"}})
    EXPECT_THAT(refusal({{"gen/data", text}}), HasSubstr(complaint));
  EXPECT_THAT(read({{"gen/data", "@testset t\ngen 0\n@subtask a\ngen 1"}, {"tests/x.in", ""}})
                  .remarks.unused_tests,
              ElementsAre(HasSubstr("t-01.in and x.in are not used")));
  EXPECT_THAT(refusal({{"tests/mapping", "a 0-01\na\n"}}),
              HasSubstr("a subtask and a test on each line"));
}

TEST_F(Tps, ParametersForCmsAreReadOrRefused) {
  const auto parameter = [](const std::string& pair) {
    return settings(R"("task_type_params": "{\"task_type_parameters_)" + pair + R"(}",)");
  };
  EXPECT_THAT(refusal({{"problem.json", parameter(R"(Batch_io_0_inputfile\": \"a.in\")")}}),
              HasSubstr("inputfile: judge does not implement"));
  const Problem problem =
      read({{"problem.json", replace_all(parameter(R"(Communication_num_processes\": 2)"), "Batch",
                                         "Communication")},
            {"grader/manager.cpp", ""}});
  EXPECT_EQ(problem.task.communication()->copies, 2);
}

TEST_F(Tps, ACorrectSolutionMustGetAllTheCredit) {
  const Problem problem =
      read({{"solutions.json", R"({"a.cpp": {"verdict": "correct"}})"}, {"solution/a.cpp", ""}});
  EXPECT_EQ(problem.jury.solutions.at(0).expectations.back().score.value_or(Range{}).low, 100);
}

TEST_F(Tps, AnUnknownVerdictIsNamed) {
  EXPECT_THAT(
      read({{"solutions.json", R"({"a.cpp": {"verdict": "corect"}})"}, {"solution/a.cpp", ""}})
          .remarks.warnings,
      ElementsAre(HasSubstr("a.cpp.verdict: not checked")));
}

class Cms : public Loader {
 protected:
  Cms() { add({{"task.yaml", "name: sum"}, {"gen/generator.py", ""}, {"gen/GEN", "1\n2\n"}}); }
};

TEST_F(Cms, ALoneSubtaskAddsItsTestsUpOnlyForTaskMaker) {
  EXPECT_EQ(score_of(read(), "+-"), 50);
  EXPECT_EQ(score_of(read({{"gen/GEN", "#ST: 100\n1\n2\n"}}), "+-"), 0);
  EXPECT_EQ(score_of(read({{"task.yaml.orig", ""}}), "+-"), 50);
}

TEST_F(Cms, ASubtaskHasTheTestsOfAllThatItDependsOn) {
  const Problem problem =
      read({{"gen/GEN",
             "#ST: 1\n#STDEP: subtask3\n1\n#ST: 2\n2\n#ST: 3\n#STDEP: subtask4\n3\n#ST: 4\n4\n"}});
  EXPECT_THAT(problem.scoring.groups.at(0).tests, ElementsAre(0, 2, 3));
  EXPECT_THAT(problem.scoring.groups.at(1).tests, ElementsAre(1));
}

TEST_F(Cms, AGraderFindsTheSubmissionUnderTheTasksNameNotItsFolders) {
  EXPECT_EQ(read({{"sol/grader.py", "import sum"}}).hand_in.solution_stem, "sum");
}

TEST_F(Cms, TestsThatTakeOutputsAreRefused) {
  EXPECT_THAT(refusal({{"task.yaml", "output_only_testcases: 0, 1"}}),
              HasSubstr("does not implement"));
}

TEST_F(Cms, ArgumentsThatEveryTestRepeatsHaveALimit) {
  EXPECT_THAT(
      refusal({{"gen/cases.gen", ":GEN default gen/generator.py\n:VAL default gen/generator.py " +
                                     std::string(mebibyte, 'x') + repeated("\n1", 200)}}),
      HasSubstr("expands to more than 128 MiB"));
}

TEST_F(Loader, TwoTestsCannotShareAName) {
  EXPECT_THAT(refusal({{"info.toml",
                        "timelimit = 1\n" + repeated("[[tests]]\nname = 'a.cpp'\nnumber = 1\n", 2)},
                       {"gen/a.cpp", ""},
                       {"checker.cpp", ""},
                       {"verifier.cpp", ""},
                       {"sol/correct.cpp", ""}}),
              HasSubstr("two tests are named \"a_00\""));
}

class Polygon : public Loader {
 protected:
  Polygon() { add({{"tests/1", ""}, {"tests/2", ""}, {"check.cpp", ""}}); }

  Problem read_with(const std::string& tests, const std::string& checker = "check.cpp") const {
    return read(
        {{"problem.xml", R"(<problem><judging><testset name="tests">
      <time-limit>1000</time-limit><memory-limit>67108864</memory-limit><test-count>2</test-count>
      <input-path-pattern>tests/%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>
      <tests>)" + tests + R"(</tests></testset></judging><assets><checker name=")" +
                             checker +
                             R"("><source path="check.cpp"/></checker></assets></problem>)"}});
  }
};

TEST_F(Polygon, WhereAllTestsAreWorthNothingTheCheckersPointsAddUp) {
  const Problem problem = read_with(R"(<test points="0"/><test points="0"/>)");
  const Tally total = tally(problem.scoring, with_points({10, 2.5}));
  EXPECT_EQ(total.score, 12.5);
  EXPECT_EQ(total.fault, "");
}

TEST_F(Polygon, WithoutPointsFromTestsOrCheckerItIsPassFail) {
  EXPECT_EQ(score_of(read_with("<test/><test/>"), "++"), 100);
  EXPECT_EQ(score_of(read_with(R"(<test points="0"/><test points="0"/>)", "std::wcmp.cpp"), "++"),
            100);
}

TEST_F(Polygon, ASampleEarnsNothingWhateverTheCheckerGives) {
  const Problem problem = read_with(R"(<test points="0"/><test points="10"/>)");
  const Tally total = tally(problem.scoring, with_points({10, 4}));
  EXPECT_EQ(total.score, 4);
  EXPECT_EQ(total.fault, "");
}

TEST_F(Polygon, OnlyACheckerThatAsksIsToldTheGroup) {
  const std::string tests = R"(<test group="a"/><test group="b"/>)";
  EXPECT_FALSE(read_with(tests).data.tests.at(1).checker_options);
  add({{"check.cpp", "checker.group()"}});
  EXPECT_THAT(read_with(tests).data.tests.at(1).checker_options.value().arguments,
              ElementsAre("--testset", "tests", "--group", "b"));
}

class Domjudge : public Loader {
 protected:
  Domjudge() {
    add({{"domjudge-problem.ini", ""}, {"data/secret/1.in", ""}, {"data/secret/1.ans", ""}});
  }
};

TEST_F(Domjudge, TheIniFileGivesTheNameAndTheTime) {
  EXPECT_EQ(read().limits.run.time_s, 10);
  const Problem problem = read({{"domjudge-problem.ini", "name='C#; x'\ntimelimit=4 ; s\n"}});
  EXPECT_EQ(problem.title, "C#; x");
  EXPECT_EQ(problem.limits.run.time_s, 4);
}

TEST_F(Domjudge, BesideAProblemYamlTheIniFileGivesOnlyATimeThatIsMissing) {
  add({{"problem.yaml", "name: Echo"}, {"domjudge-problem.ini", "name=x\nTimeLimit = '3' ; s\n"}});
  EXPECT_EQ(read().title, "Echo");
  EXPECT_EQ(read().limits.run.time_s, 3);
  EXPECT_EQ(read({{".timelimit", "2.5\n"}}).limits.run.time_s, 2.5);
}

TEST_F(Domjudge, AValidatorIsUsedThoughNothingDeclaresIt) {
  EXPECT_EQ(read({{"output_validators/v/v.cpp", ""}}).task.checker.value().path,
            root_ / "output_validators/v");
}

TEST_F(Domjudge, ATestMayHaveAnyName) {
  EXPECT_EQ(read({{"data/secret/a b.in", ""}, {"data/secret/a b.ans", ""}}).data.tests.size(), 2);
}

TEST_F(Domjudge, ItsOwnNamesForVerdictsNameFolders) {
  EXPECT_THAT(
      read({{"submissions/TIMELIMIT/a.py", ""}}).jury.solutions.at(0).expectations.at(0).required,
      ElementsAre(Verdict::time_limit));
}

TEST_F(Domjudge, AProgramOfTheServerIsRefusedUnlessThePackageReplacesIt) {
  EXPECT_THAT(refusal({{"domjudge-problem.ini", "special_compare=x"}}),
              HasSubstr("special_compare"));
  EXPECT_TRUE(read({{"output_validators/v.cpp", ""}}).task.checker);
  EXPECT_THAT(refusal({{"domjudge-problem.ini", "special_run=x"}}), HasSubstr("special_run"));
}

class Kattis : public Loader {
 protected:
  Kattis() { add({{"problem.yaml", ""}, {"data/secret/1.in", ""}, {"data/secret/1.ans", ""}}); }
};

TEST_F(Kattis, AnOddValueInTheCreditsCostsOnlyItself) {
  const Problem problem =
      read({{"problem.yaml",
             "credits: {authors: [Ada, {x: y}], cooks: Bo}\nsource: Cup\nlicense: mine\n"}});
  EXPECT_THAT(problem.statement.attribution.people.at("authors"), ElementsAre("Ada"));
  EXPECT_EQ(problem.statement.attribution.source, "Cup");
  EXPECT_EQ(problem.remarks.warnings.size(), 3);
}

TEST_F(Kattis, AnOddNameIsPassedOverAtAnyDepthOfAProgram) {
  const Problem problem =
      read({{"input_validators/v/v.c", ""}, {"input_validators/v/old 1/v.c", ""}});
  EXPECT_THAT(problem.build.passed_over, Contains(root_ / "input_validators/v/old 1/v.c"));
  EXPECT_THAT(problem.remarks.unused_tests, ElementsAre(HasSubstr("old 1")));
}

TEST_F(Kattis, ALegacyCheckersScoreCountsOnlyIfItIsDeclared) {
  add({{"output_validators/v.cpp", ""}});
  const auto score_with = [&](const std::string& validation) {
    return tally(read({{"problem.yaml", "type: scoring\nvalidation: " + validation}}).scoring,
                 with_points({0.5}))
        .score;
  };
  EXPECT_EQ(score_with("custom score"), 0.5);
  EXPECT_EQ(score_with("custom"), 1);
}

class Plain : public Loader {
 protected:
  Plain() { add({{"tests/1.in", ""}, {"tests/1.out", ""}}); }
};

TEST_F(Plain, WhatItCannotUseIsNamed) {
  for (const std::string name : {"config.ini", ".timelimit", "grader.cpp", "tests/testdata.yaml"})
    EXPECT_THAT(read({{name, ""}}).remarks.unused_tests,
                Contains(HasSubstr(name + " is not used")));
  const Problem problem = read({{"2.in.gz", ""}, {"2.out.gz", ""}});
  EXPECT_EQ(problem.data.tests.size(), 1);
  EXPECT_THAT(problem.remarks.unused_tests,
              Contains(HasSubstr("2.in.gz and 2.out.gz are not used")));
}

TEST_F(Plain, AFileOfUnknownUseIsNamedButLeavesItReady) {
  const Problem problem = read({{"src/abcchk.cpp", ""}, {"limits.txt", ""}, {"checker.exe", ""}});
  EXPECT_THAT(problem.remarks.warnings,
              ElementsAre(testing::EndsWith("checker.exe, limits.txt, src/abcchk.cpp")));
  EXPECT_THAT(problem.remarks.unused_tests, IsEmpty());
}

TEST_F(Plain, StatementsNotesAndBuiltSolutionsAreAccountedFor) {
  const Problem problem = read({{"PKG.txt", ""}, {"README.md", ""}, {"sol.cpp", ""}, {"sol", ""}});
  EXPECT_EQ(problem.statement.path, root_ / "PKG.txt");
  EXPECT_THAT(problem.remarks.warnings, IsEmpty());
}

TEST_F(Plain, ATextAmongTestsLikeItLacksItsAnswer) {
  EXPECT_THAT(read({{"small.txt", ""}, {"small.ans", ""}, {"big.txt", ""}}).remarks.unused_tests,
              ElementsAre(HasSubstr("big.txt")));
}

TEST_F(Plain, ACheckerBesideTheFolderIsNamed) {
  add({{"checker.cpp", ""}});
  root_ /= "tests";
  EXPECT_THAT(read().remarks.warnings, ElementsAre(HasSubstr("checker.cpp")));
}

TEST_F(Plain, AnotherSystemsPackageIsRefusedByItsName) {
  add({{"prog/a.cpp", ""}});
  for (const auto& [file, format] : std::map<std::string, std::string>{
           {"makefile.in", "sinol"}, {"problem.conf", "UOJ"}, {"data.yml", "SYZOJ"}}) {
    EXPECT_THAT(refusal({{file, ""}}), HasSubstr(format));
    fs::remove(root_ / file);
  }
}

TEST_F(Plain, MoreNamingsMakePairs) {
  const Problem problem = read({{"I.2", ""},
                                {"O.2", ""},
                                {"input3.txt", ""},
                                {"expected_output3.txt", ""},
                                {"hidden/4.in", ""},
                                {"hidden/4.ans", ""}});
  EXPECT_EQ(problem.data.tests.size(), 4);
  EXPECT_THAT(problem.remarks.warnings, IsEmpty());
}

TEST_F(Plain, APackageWithAMisnamedFileIsNotOne) {
  for (const std::string name : {"problem.yml", "Problem.xml", "task.yml", "output_validators"}) {
    EXPECT_THAT(refusal({{name, ""}}), HasSubstr(name + " would be ignored"));
    fs::remove(root_ / name);
  }
}

TEST_F(Plain, OneInsideAPackageNamesIt) {
  add({{"problem.xml", ""}});
  root_ /= "tests";
  EXPECT_THAT(read().remarks.warnings, ElementsAre(HasSubstr("the Polygon package around it")));
}

TEST_F(Loader, ASearchFindsPackagesAmongExamplesAndNamesWhatItLeavesOut) {
  add({{"examples/a/problem.yaml", ""},
       {"examples/a/data/1.in", ""},
       {"examples/a/data/1.ans", ""},
       {"b/1.dat", ""},
       {"b/1.ans", ""},
       {"d.zip", ""}});
  fs::create_symlink("examples/a", root_ / "c");
  const FolderContents contents = search_folder(root_);
  EXPECT_THAT(contents.packages, ElementsAre(root_ / "examples/a"));
  EXPECT_THAT(contents.archives, ElementsAre(root_ / "d.zip"));
  EXPECT_THAT(contents.warnings,
              ElementsAre(HasSubstr("b is left out"), HasSubstr("c is left out: it is a link")));
}

}  // namespace
}  // namespace judge
