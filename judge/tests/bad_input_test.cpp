#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

class BadInput : public ProjectTest {
 protected:
  void expect_refusal(int status, const Words& phrases,
                      const Words& arguments = {"run", "sum"}) const {
    const Finished run = judge(arguments);
    EXPECT_EQ(run.status, status) << run;
    EXPECT_THAT(run.out, IsEmpty());
    for (const std::string& phrase : phrases) EXPECT_THAT(run.err, HasSubstr(phrase));
  }

  const std::string sleeper = "#include <unistd.h>\nint main(void) { sleep(30); }";
  const std::string crasher = "#include <stdlib.h>\nint main(void) { abort(); }";
};

TEST_F(BadInput, UnknownWordsGetTheNearest) {
  expect_refusal(2, {"did you mean \"sum\""}, {"run", "smu"});
  expect_refusal(2, {"did you mean \"score\""}, {"scroe"});
  expect_refusal(2, {"did you mean \"--all-tests\""}, {"run", "--all-test"});
  expect_refusal(2, {"did you mean \"sample/1\""}, {"run", "--tests", "sample/7"});
  expect_refusal(2, {"did you mean \"pypy\""}, {"run", "--language", "pipy"});
}

TEST_F(BadInput, WrongOptionValuesAreRefused) {
  expect_refusal(2, {"--jobs"}, {"run", "-j", "0"});
  expect_refusal(2, {"--min-score"}, {"run", "--min-score", "nan"});
  expect_refusal(2, {"cannot write a report"}, {"run", "--html", "config.json/report.html"});
  expect_refusal(2, {"is no report that judge wrote"},
                 {"run", "--csv", "solutions/sum/accepted/add.c"});
  expect_refusal(2, {"nowhere.cpp does not exist"}, {"score", "sum", "nowhere.cpp"});
}

TEST_F(BadInput, AnErrorIsAlsoOneJsonDocument) {
  EXPECT_THAT(judge({"run", "nothing", "--json"}).json()["error"].get<std::string>(),
              HasSubstr("no problem"));
}

TEST_F(BadInput, AMissingReferenceIsNamedWithItsKey) {
  configure(R"({"reference": "accepted/ad.c"})");
  expect_refusal(2, {"config.json: problems.sum.reference", "did you mean \"add.c\""});
}

TEST_F(BadInput, AGroupWithNoTestIsNeverFreePoints) {
  configure(R"({"groups": [{"name": "odd", "points": 1, "when": {"a": 777}}]})");
  expect_refusal(2, {"\"odd\" has no test", "a = 777"});
}

TEST_F(BadInput, AGroupCannotDependOnAnUnknownName) {
  configure(R"({"groups": [{"name": "small", "points": 1, "when": {"A": {"max": 5}}}]})");
  expect_refusal(2, {"did you mean \"a\""});
}

TEST_F(BadInput, Utf16IsNamedInEveryKindOfFile) {
  for (const char* name : {"config.json", "testdata/sum/sample/1.in", "testdata/sum/sample/1.ans",
                           "solutions/sum/accepted/add.c", "generators/sum/recipes.txt"}) {
    const std::string clean = read(name);
    write(name, std::string("\xFF\xFE"
                            "1\0",
                            4));
    expect_refusal(2, {std::string(name) + " is saved as UTF-16"});
    write(name, clean);
  }
}

TEST_F(BadInput, AnIllegalInputIsNamed) {
  write("testdata/sum/manual/large.in", "1001 1\n");
  expect_refusal(1, {"manual/large.in is not a legal input: line 1"});
  fs::remove(root() / "testdata/sum/manual/large.in");
  write("generators/sum/recipes.txt", "huge pair 1000000000\n");
  expect_refusal(1, {"recipes.txt:1: recipe huge", "illegal input"});
}

TEST_F(BadInput, AToolThatCrashesHangsOrDoesNotCompileIsNamed) {
  configure(R"({"tool_time_limit_s": 0.1, "time_limit_s": 0.05})");
  for (const char* tool :
       {"generators/sum/pair.c", "generators/sum/validator.c", "solutions/sum/accepted/add.c"}) {
    const std::string sound = read(tool);
    write(tool, crasher);
    expect_refusal(3, {tool, "SIGABRT"});
    write(tool, sleeper);
    expect_refusal(3, {tool, "idle"});
    write(tool, "int main(void) { return missing; }");
    expect_refusal(3, {tool + std::string(":1:")});
    write(tool, sound);
  }
}

TEST_F(BadInput, TheReferenceMustAgreeWithTheSamples) {
  write("testdata/sum/sample/1.ans", "4\n");
  expect_refusal(3, {"disagrees with testdata/sum/sample/1.ans"});
  EXPECT_EQ(read("testdata/sum/sample/1.ans"), "4\n");
}

}  // namespace
}  // namespace judge
