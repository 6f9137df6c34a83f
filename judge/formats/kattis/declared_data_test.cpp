#include "judge/formats/kattis/testing.h"

namespace judge {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class GeneratorsYaml : public PackageTest {
 protected:
  Problem read_with(const std::string& yaml) const {
    add({{"generators/generators.yaml", yaml}, {"generators/gen.py", ""}});
    return read();
  }

  static std::vector<std::string> names_in(const Problem& problem) {
    std::vector<std::string> names(problem.data.tests.size());
    std::ranges::transform(problem.data.tests, names.begin(), &TestSpec::name);
    return names;
  }
};

TEST_F(GeneratorsYaml, NumbersTestsAcrossGroupsAndIncludesEarlierOnes) {
  const Problem problem = read_with(R"(data:
  sample: {data: [{'': {in: 1 2, ans: '3'}}]}
  secret:
    data:
      - small: {data: [{a: gen.py 1}, {b: {generate: 'gen.py {count}', count: 9..=10}}]}
      - large: {data: [{c: gen.py 2}], include: [sample, a]}
)");
  EXPECT_THAT(names_in(problem),
              ElementsAre("sample/1", "secret/1-small/2-a", "secret/1-small/3-b-09",
                          "secret/1-small/4-b-10", "secret/2-large/1", "secret/2-large/2-a",
                          "secret/2-large/5-c"));
  EXPECT_EQ(problem.build.derived_files.at(std::get<fs::path>(problem.data.tests[4].input)),
            "1 2\n");
  EXPECT_THAT(problem.data.recipes.at(2).arguments, ElementsAre("10"));
}

TEST_F(GeneratorsYaml, SeedsAreThoseOfBapctools) {
  const Problem problem = read_with(R"(random_salt: abc
data: {secret: {data: {a: {generate: 'gen.py {seed:2} 7', count: [1, 3]}}}})");
  EXPECT_THAT(problem.data.recipes.at(0).arguments, ElementsAre("{seed}", "7"));
  EXPECT_EQ(problem.data.recipes.at(0).seed, 1388538707);
  EXPECT_EQ(problem.data.recipes.at(1).seed, 605262748);
}

TEST_F(GeneratorsYaml, ArgumentsAreSplitAsAShellDoes) {
  const Problem problem =
      read_with("data:\n secret:\n  data:\n   a: gen.py 'a b' \"c\\ \\\"\" d\\ e '' $HOME *\n");
  EXPECT_THAT(problem.data.recipes.at(0).arguments,
              ElementsAre("a b", "c\\ \"", "d e", "", "$HOME", "*"));
}

TEST_F(GeneratorsYaml, StoredTestsCountOnlyIfNoneIsMissing) {
  const std::string two = "data: {secret: {data: {a: gen.py 1, b: gen.py 2}}}";
  add_tests({"secret/a"});
  EXPECT_EQ(read_with(two).data.recipes.size(), 2);
  EXPECT_THAT(read_with(two).remarks.warnings, ElementsAre(HasSubstr("it has 1 test, and")));
  add_tests({"secret/b"});
  EXPECT_EQ(read_with(two).data.recipes.size(), 0);
  EXPECT_THAT(read_with("data: [").remarks.warnings, ElementsAre(HasSubstr("cannot tell whether")));
}

TEST_F(GeneratorsYaml, WrittenTextDoesNotHideAStoredTest) {
  add_tests({"secret/a"});
  const Problem problem = read_with("data: {secret: {data: {a: {in: '2'}}}}");
  EXPECT_FALSE(
      problem.build.derived_files.contains(std::get<fs::path>(problem.data.tests.at(0).input)));
}

TEST_F(GeneratorsYaml, SettingsMayBeStoredOrDeclared) {
  add({{"data/secret/test_group.yaml", "output_validator_args: [case_sensitive]"}});
  EXPECT_THAT(read_with("data: {secret: {data: {a: gen.py}}}")
                  .data.tests.at(0)
                  .checker_options.value()
                  .words(),
              ElementsAre("case_sensitive"));
  add_tests({"secret/g/a"});
  const Problem problem =
      read_with("data: {secret: {data: {g: {test_group.yaml: {args: [x]}, data: {a: gen.py}}}}}");
  EXPECT_THAT(problem.data.recipes, IsEmpty());
  EXPECT_THAT(problem.data.tests.at(0).arguments, ElementsAre("x"));
}

TEST_F(GeneratorsYaml, ACopiedTestKeepsWhatLooksLikeAConstant) {
  add({{"problem.yaml", "constants: {n: 5}"},
       {"generators/a.in", "{{n}}"},
       {"generators/b.py", "{{n}}"}});
  EXPECT_THAT(read_with("data: {secret: {data: {a: {copy: a}, b: b.py}}}").build.derived_files,
              ElementsAre(testing::Pair(root_ / "generators/b.py", "5")));
}

TEST_F(GeneratorsYaml, OtherBracesStayAsTheyAre) {
  EXPECT_THAT(read_with("data: {secret: {data: {a: 'gen.py {count} {seed:x} {seed:1'}}}")
                  .data.recipes.at(0)
                  .arguments,
              ElementsAre("{count}", "{seed:x}", "{seed:1"));
}

TEST_F(GeneratorsYaml, WhatIsSkippedIsNamed) {
  EXPECT_THAT(read_with("data: {samples: {}, secret: {data: {a: {in: '1', generate: gen.py}}}}")
                  .remarks.warnings,
              ElementsAre(HasSubstr("data.samples: unknown key"), HasSubstr("generate: not used")));
}

TEST_F(GeneratorsYaml, TextThatCountRepeatsHasALimit) {
  std::string yaml =
      "data:\n secret:\n  data:\n   a: &a {count: 100, in: " + std::string(100'000, 'x') + "}\n";
  for (char name = 'b'; name <= 'z'; ++name) yaml += std::string("   ") + name + ": *a\n";
  EXPECT_THAT(error_from([&] { read_with(yaml); }), HasSubstr("expands to more than 128 MiB"));
}

TEST_F(GeneratorsYaml, AFaultIsNamedWithItsPlace) {
  for (const auto& [rule, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"a: missing.py", "missing.py does not exist"},
           {"a: ../../other.py", "leads out of the package"},
           {"a: gen.py 'open", "every quote closed"},
           {"a: {copy: nothing}", "has no input"},
           {"a: {generate: gen.py, count: 1..=500}", "at most 100"},
           {"a: {include: [b]}", "exactly one earlier"},
           {"../a: gen.py", "name of a file"}}) {
    add({{"generators/generators.yaml", "data:\n secret:\n  data:\n   " + rule},
         {"generators/gen.py", ""}});
    EXPECT_THAT(refusal(), HasSubstr(complaint));
  }
}

}  // namespace
}  // namespace judge
