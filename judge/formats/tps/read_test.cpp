#include "judge/formats/cms/testing.h"

namespace judge {
namespace {

using testing::Contains;
using testing::Key;

class TpsTask : public TaskInRepository {
 protected:
  TpsTask() {
    write_files(root_, {{"subtasks.json", R"({"subtasks": {"a": {"index": 0, "score": 100}}})"},
                        {"solutions.json", "{}"},
                        {"gen/data", "@subtask a\ngen 1\n"},
                        {"gen/gen.cpp", ""},
                        {"grader/cpp/grader.cpp", ""},
                        {"grader/manager.cpp", ""},
                        {"checker/checker.cpp", ""}});
    configure("");
  }

  void configure(const std::string& more) const {
    write_file(
        root_ / "problem.json",
        "{" + more +
            R"("name": "sum", "type": "Communication", "time_limit": 1, "memory_limit": 64})");
  }
};

TEST_F(TpsTask, ACheckerFollowsAManagerOnlyIfAskedFor) {
  EXPECT_FALSE(read().task.checker);
  configure(R"("has_checker": true,)");
  EXPECT_TRUE(read().task.checker);
}

TEST_F(TpsTask, EarlyScriptsAlwaysCheckAndPassOnlyTheFifos) {
  const Problem problem =
      read({{"scripts/internal/problem_data.sh", "HAS_MANAGER=true"},
            {"scripts/templates/run.judge.sh", R"("exec.sh" "${m2g}" "${g2m}" < in)"}});
  EXPECT_TRUE(problem.task.checker);
  EXPECT_FALSE(problem.task.communication()->numbers_copies);
  EXPECT_THAT(problem.checker_options.arguments, IsEmpty());
}

TEST_F(TpsTask, UserIoChoosesTheConnection) {
  EXPECT_TRUE(read().task.communication()->uses_fifos);
  configure(R"("user_io": "std_io",)");
  EXPECT_FALSE(read().task.communication()->uses_fifos);
}

TEST_F(TpsTask, OnlyTheNamedGraderIsCompiled) {
  configure(R"("grader_name": "stub",)");
  const Problem problem = read({{"grader/cpp/stub.cpp", ""},
                                {"grader/cpp/sum.h", ""},
                                {"grader/pas/stub.pas", ""},
                                {"grader/pas/stublib.pas", ""}});
  EXPECT_THAT(problem.hand_in.included_files.at("default"),
              ElementsAre(Key("stub.cpp"), Key("stub.pas"), Key("stublib.pas"), Key("sum.h")));
}

TEST_F(TpsTask, CopyTakesAFileOfGen) {
  const Problem problem = read({{"gen/data", "@subtask a\ncopy x.in\n"}, {"gen/x.in", ""}});
  EXPECT_EQ(std::get<fs::path>(problem.data.tests.at(0).input), root_ / "gen/x.in");
}

TEST_F(TpsTask, AGeneratorMayBeNamedWithItsEndingAndRunsInGen) {
  const Problem problem =
      read({{"gen/data", "@subtask a\ngen.exe\nb.py\n"}, {"gen/b.py", ""}, {"gen/manual/x", ""}});
  EXPECT_EQ(problem.data.recipes.at(0).generator.value().path, root_ / "gen/gen.cpp");
  EXPECT_THAT(problem.data.recipes.at(1).generator.value().surroundings->files,
              Contains(Key("manual/x")));
}

TEST_F(TpsTask, ASubtasksValidatorSeesOnlyItsOwnTests) {
  const Problem problem = read({{"subtasks.json", R"({"subtasks": {
      "a": {"index": 0, "score": 30, "validators": ["small.py"]}, "b": {"index": 1, "score": 70}}})"},
                                {"gen/data", "@subtask a\ngen 1\n@subtask b\ngen 2\n"},
                                {"validator/small.py", ""}});
  EXPECT_THAT(problem.data.tests.at(0).validator_calls, ElementsAre(ValidatorCall{"small.py"}));
  EXPECT_THAT(problem.data.tests.at(1).validator_calls, IsEmpty());
}

}  // namespace
}  // namespace judge
