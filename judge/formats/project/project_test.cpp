#include "judge/formats/project/project.h"

#include "judge/formats/project/config_text.h"
#include "judge/formats/project/recipes.h"
#include "judge/problem/testdata/lock_file.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

class Config : public testing::Test {
 protected:
  std::string complaint_about(const std::string& config) const {
    write_file(folder.path() / "config.json", config);
    return error_from([&] { Project project(folder.path()); });
  }

  std::string complaint_about_problem(const std::string& keys) const {
    return complaint_about(R"({"problems": {"p": {"reference": "a.c", "memory_limit_mib": 1, )" +
                           keys + "}}}");
  }

  std::string complaint_about_recipes(const std::string& text) const {
    write_file(folder.path() / "recipes.txt", text);
    return error_from([&] { read_recipes(folder.path() / "recipes.txt", {"uniform.cpp"}); });
  }

  const TempDir folder;
};

TEST_F(Config, EachFaultNamesItsKey) {
  const std::map<std::string, std::string> faults{
      {R"("time_limit": 1)", R"(problems.p.time_limit: unknown key; did you mean "time_limit_s"?)"},
      {R"("time_limit_s": "2")", R"(problems.p.time_limit_s: expected a number, found "2")"},
      {R"("time_limit_s": -1)", "problems.p.time_limit_s: expected a number from 0.001 to 3600"},
      {R"("title": "x")", R"(problems.p: the key "time_limit_s" is missing)"},
      {R"("time_limit_s": 1, "time_limit_s": 2)", "p.time_limit_s: this key stands twice"},
      {R"("time_limit_s": 1, "checker": {"float_tolerance": 1e6})", "did you mean 1e-6"},
      {R"("time_limit_s": 1, "checker": "../../../x.c")",
       "problems.p.checker: expected a path below"},
      {R"("time_limit_s": 1, "groups": [])", "at least one group"},
      {R"("time_limit_s": 1, "groups": [{"name": "a", "points": 1, "when": {"n": {"mx": 1}}}])",
       R"(problems.p.groups[0].when.n.mx: unknown key)"},
  };
  for (const auto& [keys, complaint] : faults)
    EXPECT_THAT(complaint_about_problem(keys), HasSubstr(complaint));
}

TEST_F(Config, BrokenJsonIsNamedByLine) {
  EXPECT_THAT(complaint_about("{\n\"problems\": {},\n}"),
              AllOf(HasSubstr("config.json"), HasSubstr("line 3")));
  EXPECT_THAT(complaint_about(std::string(100'000, '[')), HasSubstr("nested more than 32 deep"));
  EXPECT_THAT(complaint_about(R"({"format": 2, "new": 1})"), HasSubstr("later release"));
}

TEST_F(Config, AMistypedPlaceholderIsNoCompileError) {
  EXPECT_THAT(
      complaint_about(
          R"({"problems": {}, "languages": {"x": {"extensions": [".x"], "run": ["{programm}"]}}})"),
      HasSubstr(R"(did you mean "{program}")"));
}

TEST_F(Config, RecipesMayHaveQuotesCommentsAndACount) {
  write_file(folder.path() / "recipes.txt", "# note\r\n\r\nbig Uniform n=5 \"a #b\" x3 # note");
  const std::vector<Recipe> recipes = read_recipes(folder.path() / "recipes.txt", {"uniform.cpp"});
  ASSERT_EQ(recipes.size(), 1);
  EXPECT_THAT(recipes[0].arguments, ElementsAre("n=5", "a #b"));
  EXPECT_EQ(test_name(recipes[0], recipes[0].count), "big-3");
}

TEST_F(Config, EachFaultInARecipeNamesItsLine) {
  EXPECT_THAT(complaint_about_recipes("\na unifrom"),
              HasSubstr(R"(recipes.txt:2: there is no generator "unifrom"; did)"));
  EXPECT_THAT(complaint_about_recipes("a uniform x2\na-2 uniform"),
              HasSubstr("line 1 already makes"));
  EXPECT_THAT(complaint_about_recipes("../a uniform"), HasSubstr("cannot be a file's name"));
  EXPECT_THAT(complaint_about_recipes("a uniform x99999999999999999999"),
              HasSubstr("the count must be"));
}

TEST_F(Config, ALockOfFormatOneOpensAndIsWrittenAlike) {
  const std::string text = R"({
  "format": 1,
  "tests": [
    {"name":"sample/1","input":"aa","answer":"bb"},
    {"name":"generated/big","input":"cc","answer":"dd","generator":"ee","recipe":"uniform n=5","reference":"ff"}
  ]
}
)";
  write_file(folder.path() / "old.json", text);
  write_lock(folder.path() / "new.json", read_lock(folder.path() / "old.json").value());
  EXPECT_EQ(read_file(folder.path() / "new.json"), text);
}

TEST(ConfigText, AProblemIsAddedPastDecoysInTheFilesOwnLineEnds) {
  EXPECT_EQ(
      with_problem("{\"a\": {\"problems\": {\"\\\"}\": 1}},\r\n\"problems\": {}}", "p", "{}\n"),
      "{\"a\": {\"problems\": {\"\\\"}\": 1}},\r\n\"problems\": {\r\n    \"p\": {}\r\n  }}");
}

}  // namespace
}  // namespace judge
