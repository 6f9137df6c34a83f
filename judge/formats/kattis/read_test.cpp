#include <fmt/format.h>

#include "judge/formats/kattis/testing.h"

namespace judge {
namespace {

class Package : public PackageTest {
 protected:
  Package() { add_tests({"secret/1"}); }
};

TEST_F(Package, LegacyDefaultsApplyToAnEmptyProblemYaml) {
  const Problem problem = read();
  EXPECT_EQ(problem.id, "echo");
  EXPECT_EQ(problem.limits.run.memory_mib, 2048);
  EXPECT_EQ(problem.limits.run.output_mib, 8);
  EXPECT_TRUE(problem.limits.infers_time);
  EXPECT_EQ(problem.limits.margins.above_accepted, 5);
  EXPECT_THAT(problem.remarks.warnings, IsEmpty());
}

TEST_F(Package, MetadataIsReadAsAnEditorOnWindowsSavesIt) {
  add({{"problem.yaml",
        "\xEF\xBB\xBFproblem_format_version: 2025-09\r\nname: {sv: Eko, en: Echo}\r\n"
        "languages: [python3, go]\r\nlimits:\r\n  time_limit: 1.5\r\n  validation_time: 30\r\n  "
        "memory: 64"}});
  const Problem problem = read();
  EXPECT_EQ(problem.title, "Echo");
  EXPECT_EQ(problem.limits.run.time_s, 1.5);
  EXPECT_EQ(problem.limits.run.memory_mib, 64);
  EXPECT_EQ(problem.limits.tools.time_s, 30);
  EXPECT_EQ(problem.limits.margins.above_accepted, 2);
  EXPECT_THAT(problem.hand_in.allowed_languages, ElementsAre("python", "pypy", "go"));
}

TEST_F(Package, TheTimeLimitMayComeFromAFileOfItsOwn) {
  add({{".timelimit", "2.5\n"}});
  EXPECT_EQ(read().limits.run.time_s, 2.5);
  EXPECT_FALSE(read().limits.infers_time);
}

TEST_F(Package, TestsAreOrderedByteByByteWithSamplesFirst) {
  add_tests({"secret/10", "secret/2", "secret/1x/a", "sample/1"});
  std::vector<std::string> names;
  for (const TestSpec& test : read().data.tests) names.push_back(test.name);
  EXPECT_THAT(names, ElementsAre("sample/1", "secret/1", "secret/10", "secret/1x/a", "secret/2"));
}

TEST_F(Package, ATestInheritsArgumentsUnlessItHasItsOwn) {
  add_tests({"secret/2"});
  add({{"data/test_group.yaml", "output_validator_args: [float_tolerance, 1e-6]"},
       {"data/secret/test_group.yaml", "input_validator_args: {strict: [--small]}"},
       {"data/secret/2.yaml", "output_validator_args: [case_sensitive]\nargs: [a b]"}});
  const std::vector<TestSpec> tests = read().data.tests;
  EXPECT_THAT(tests[0].checker_options.value().words(), ElementsAre("float_tolerance", "1e-6"));
  EXPECT_THAT(tests[1].checker_options.value().words(), ElementsAre("case_sensitive"));
  EXPECT_THAT(tests[1].arguments, ElementsAre("a b"));
  EXPECT_THAT(tests[0].validator_calls, testing::Contains(ValidatorCall{"strict", {"--small"}}));
  EXPECT_THAT(tests[1].validator_calls,
              testing::Contains(ValidatorCall{"strict", {"--small", "a b"}}));
}

TEST_F(Package, ALegacyOutputValidatorIsUsedOnlyIfDeclared) {
  add({{"output_validators/check/check.cpp", ""}});
  EXPECT_FALSE(read().task.checker);
  add({{"problem.yaml", "validation: custom interactive"}});
  EXPECT_EQ(read().task.programs().at(0)->path.filename(), "check");
}

TEST_F(Package, WhatIsHarmlessToPassOverGetsAWarning) {
  add({{"problem.yaml", "colour: red"},

       {"data/secret/a b.in", ""}});
  EXPECT_THAT(read().remarks.warnings,
              ElementsAre(HasSubstr("problem.yaml:1: colour"), HasSubstr("a b.in is not used")));
}

TEST_F(Package, WhatLooksLikeATestOrAToolAndIsNotUsedIsNamed) {
  for (const std::string name :
       {"data/2.in", "data/Sample", "data/secret/input2.txt", "data/secret/2.in.txt",
        "data/secret/.2.in", "data/secret/2.out", "data/secret/1.IN", "data/secret/a b.in",
        "data/secret/testdata.yml", "data/sample/1.ans", "checker.cpp", "input_validator",
        "output_validators/check.py", "include/grader.h"}) {
    add({{fs::path(name).has_extension() ? name : name + "/1.in", ""}});
    EXPECT_THAT(read().remarks.unused_tests, ElementsAre(HasSubstr(name + " is not used")));
    EXPECT_EQ(read().remarks.warnings, read().remarks.unused_tests);
    fs::remove_all(root_ / name);
  }
}

TEST_F(Package, IgnoredSettingsAreNamed) {
  add({{"data/testdata.yaml", "grader_flags: ignore_sample\ninput_validator_args: {gone: [a]}"},
       {"data/secret/1.yaml", "accept_score: 5"},
       {"submissions/loose.cpp", ""}});
  EXPECT_THAT(read().remarks.warnings,
              ElementsAre(HasSubstr("accept_score"), HasSubstr("\"gone\""),
                          HasSubstr("ignore_sample"), HasSubstr("loose.cpp")));
  EXPECT_THAT(read().remarks.unused_tests, IsEmpty());
}

TEST_F(Package, ConstantsReachProgramsAndSettingsButNotTests) {
  add({{"problem.yaml", "constants: {n: {value: 5, tex: five}}"},
       {"include/cpp/n.h", "{{{n}}} {{n.tex}} {{m}}"},
       {"data/secret/1.in", "{{n}}"},
       {"data/secret/test_group.yaml", "args: [{{n.value}}]"}});
  EXPECT_THAT(read().build.derived_files,
              ElementsAre(testing::Pair(root_ / "include/cpp/n.h", "{5} five {{m}}")));
  EXPECT_THAT(read().data.tests.at(0).arguments, ElementsAre("5"));
}

TEST_F(Package, ALegacyTitleMayBeOnlyInTheStatement) {
  add({{"problem_statement/problem.en.tex", "\\problemname{Echo Twice}\n"}});
  EXPECT_EQ(read().title, "Echo Twice");
}

TEST_F(Package, YamlMergesAndNotesAreUnderstood) {
  add({{"problem.yaml",
        "---\nconstants: &small {memory: 5, output: 1}\nlimits: {<<: *small, output: 2}\n---\n"},
       {"data/secret/1.png", ""},
       {"data/secret/.gitkeep", ""},
       {"data/sample/1.interaction", ""},
       {"data/sample/2.in.statement", ""}});
  EXPECT_EQ(read().limits.run.memory_mib, 5);
  EXPECT_EQ(read().limits.run.output_mib, 2);
  EXPECT_THAT(read().remarks.warnings, IsEmpty());
}

TEST_F(Package, WhatWeCannotJudgeIsRefusedByName) {
  const std::vector<std::pair<FileTree, std::string>> cases{
      {{{"problem.yaml", "type: [multi-pass]"}}, "output_validators has no program"},
      {{{"problem.yaml", "type: [submit-answer, interactive]"}},
       "neither interactive nor multi-pass"},
      {{{"problem.yaml", "problem_format_version: 2099-01"}}, "unknown value \"2099-01\""},
      {{{"problem.yaml", "validation: custom"}}, "output_validators has no program"},
      {{{"problem.yaml", "limits:\n  memory: -1"}},
       "problem.yaml:2: limits.memory: expected a whole"},
      {{{"problem.yaml", "limits: [1]"}}, "problem.yaml:1: limits: expected"},
      {{{"problem.yaml", "name: a\nname: b"}}, "problem.yaml:2: name: this key stands twice"},
      {{{"problem.yaml", "name: a\ntype: b: c"}}, "problem.yaml:2: malformed YAML"},
      {{{"problem.yaml", "name: " + std::string(5000, '[')}}, "nested more than"},
      {{{"problem.yaml", "name: &a [*a]"}}, "nested more than"},
      {{{"problem.yaml", " name: a\ntype: scoring\n"}}, "problem.yaml:2: malformed YAML: a second"},
      {{{"problem.yaml", "name: a\n---\ntype: scoring\n"}}, "a second document"},
      {{{"problem.yaml", ",\n"}}, "a second document"},
      {{{"problem.yaml", "name: \"a\ntype: scoring\n"}}, "malformed YAML"},
      {{{"problem.yaml", "constants: {n: }"}}, "constants.n: this constant has no value"},
      {{{".timelimit", "fast"}}, ".timelimit: expected a time limit"},
      {{{"problem.yaml", "type: scoring"}, {"data/testdata.yaml", "grading: custom"}},
       "graders has no program"},
      {{{"data/testdata.yaml", "output_validator_flag: x"}}, "did you mean"},

      {{{"data/secret/2.in", ""}}, "2.in has no answer"},
      {{{"data/secret/2.ans", ""}}, "2.ans has no input"},
      {{{"data/secret/empty/testdata.yaml", ""}}, "empty has no tests"},
      {{{"static_validator/a.py", ""}}, "static validators"},
      {{{"output_validators/a.py", ""}, {"output_validators/b.py", ""}}, "several output"},

  };
  for (const auto& [files, message] : cases) {
    fs::remove_all(root_);
    add({{"problem.yaml", ""}});
    add_tests({"secret/1"});
    add(files);
    EXPECT_THAT(refusal(), HasSubstr(message));
  }
}

TEST_F(Package, AnAliasBombIsRefused) {
  std::string text = "a0: &a0 [x, x, x, x]\n";
  for (int i = 1; i < 25; ++i) {
    text += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
  }
  add({{"problem.yaml", text}});
  EXPECT_THAT(refusal(), HasSubstr("problem.yaml: it expands to more than"));
}

TEST_F(Package, ATestsHiddenFilesAreCopiedAndTheirLinksChecked) {
  add({{"data/secret/1.files/.rc", ""}});
  EXPECT_TRUE(read().data.tests.at(0).files.contains(".rc"));
  fs::create_symlink(".", root_ / "data/secret/1.files/.again");
  EXPECT_THAT(refusal(), HasSubstr(".again is a link that leads back to itself"));
}

TEST_F(Package, LinksMustEndInsideThePackage) {
  const fs::path link = root_ / "data/secret/2.in";
  const auto refusal_with = [&](const fs::path& target) {
    fs::remove(link);
    fs::create_symlink(target, link);
    return refusal();
  };
  add({{"data/secret/2.ans", ""}, {"../outside", ""}});
  EXPECT_EQ(refusal_with("1.in"), "(no error)");
  EXPECT_THAT(refusal_with("../../../outside"), HasSubstr("2.in is a link that leaves"));
  EXPECT_THAT(refusal_with("2.in"), HasSubstr("leads back to itself"));
  EXPECT_THAT(refusal_with(".."), HasSubstr("leads back to itself"));
  EXPECT_THAT(refusal_with("3.in"), HasSubstr("does not exist"));
}

}  // namespace
}  // namespace judge
