#include "judge/run/sandbox/child.h"
#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

// Programs of CMS and TPS tasks, built and started as those systems do.
class AsInCms : public ProjectTest {
 protected:
  AsInCms() {
    write_files(root() / "t",
                {{"task.yaml", "infile: ''\noutfile: ''\ntime_limit: 10\nmemory_limit: 512\n"},
                 {"input/input0.txt", "7\n"},
                 {"output/output0.txt", "7\n"}});
  }

  Json result_in(const std::string& task, const std::string& name, const std::string& text) const {
    write(name, text);
    const Finished finished = judge({"score", task, name, "--json"});
    EXPECT_TRUE(finished.json().contains("results")) << finished;
    return finished.json()["results"][0];
  }

  // The manager prints the solution's reply, and the checker gives half for all but the model's.
  void write_checked_conversation() const {
    write_files(
        root() / "tps",
        {{"problem.json", R"({"type": "Communication", "has_checker": true, "has_grader": false,
            "user_io": "std_io", "time_limit": 10, "memory_limit": 256})"},
         {"subtasks.json", R"({"subtasks": {"a": {"index": 0, "score": 100}}})"},
         {"solutions.json", R"({"model.py": {"verdict": "model_solution"}})"},
         {"solution/model.py", "print(input() * 2)"},
         {"tests/mapping", "a 1\n"},
         {"tests/1.in", "7\n"},
         {"grader/manager.py", R"(import sys
print(input(), file=open(sys.argv[2], "w"), flush=True)
print("reply", int(open(sys.argv[1]).readline())))"},
         {"checker/checker.py", R"(import sys
_, answer, output = (open(name).read() for name in sys.argv[1:])
if "13" in output: print("Judge Failure; Contact staff!", file=sys.stderr)
print(0 if "13" in output else 1 if answer == output else 0.5))"}});
  }
};

TEST_F(AsInCms, CHasEvalButNotOnlineJudge) {
  EXPECT_EQ(result_in("t", "a.c", R"(#include <stdio.h>
#if defined EVAL && !defined ONLINE_JUDGE
int main(void) { puts("7"); }
#endif
)")["score"],
            100);
}

TEST_F(AsInCms, ABatchKeepsTheMacros) {
  write("a.c",
        "#if EVAL && !ONLINE_JUDGE\n#include <stdio.h>\nint main() { puts(\"7\"); }\n#endif");
  const Finished finished = judge({"score", "t", "a.c", "--batch", "batch", "--json"});
  EXPECT_EQ(finished.json()["results"][0]["score"], 100) << finished;
}

TEST_F(AsInCms, PascalHasEvalButNotOnlineJudge) {
  if (!find_on_path("fpc")) GTEST_SKIP();
  EXPECT_EQ(
      result_in(
          "t", "a.pas",
          "begin {$ifdef EVAL} write(7); {$endif} {$ifdef ONLINE_JUDGE} write(8); {$endif} end.")
          ["score"],
      100);
}

TEST_F(AsInCms, JavaHasThePropertyEval) {
  if (!find_on_path("javac")) GTEST_SKIP();
  EXPECT_EQ(result_in("t", "t.java", R"(public class t { public static void main(String[] a) {
    if (Boolean.getBoolean("eval") && !Boolean.getBoolean("ONLINE_JUDGE")) System.out.println(7);
  } })")["score"],
            100);
}

TEST_F(AsInCms, ALoneCopyWithoutAStubHasNoArgumentsAndUsesStdin) {
  write("t/check/manager.py", R"(import sys
print(input(), file=open(sys.argv[2], "w"), flush=True)
print(int(open(sys.argv[1]).read() == "7 1\n")))");
  EXPECT_EQ(result_in("t", "a.py", "import sys\nprint(input(), len(sys.argv))")["score"], 100);
}

TEST_F(AsInCms, GeneratorsAndValidatorsReadTheTaskButSubmissionsDoNot) {
  fs::remove_all(root() / "t/input");
  write_files(root() / "t", {{"testo/a.tex", "7\n"},
                             {"gen/GEN", "1\n"},
                             {"gen/generator.py", "print(open('testo/a.tex').read())"},
                             {"gen/validator.py", "open('testo/a.tex')"}});
  EXPECT_EQ(judge({"validate", "t", "t/testo/a.tex"}).status, 0);
  EXPECT_EQ(result_in("t", "a.py", "print(input())")["score"], 100);
  EXPECT_EQ(result_in("t", "b.py", "print(open('testo/a.tex').read())")["verdict"], "RTE");
}

TEST_F(AsInCms, ACheckerComparesWhatTheManagerPrinted) {
  write_checked_conversation();
  EXPECT_EQ(result_in("tps", "a.py", "print(77)")["score"], 100);
  EXPECT_EQ(result_in("tps", "b.py", "print(1)")["score"], 50);
}

TEST_F(AsInCms, AFailureOfTheManagerOrTheCheckerIsNotTheSubmissions) {
  write_checked_conversation();
  EXPECT_EQ(result_in("tps", "a.py", "print('x')")["verdict"], "JE");
  EXPECT_EQ(result_in("tps", "b.py", "print(13)")["verdict"], "JE");
}

TEST_F(AsInCms, AnImportKeepsTheCheckerAfterAManager) {
  write_checked_conversation();
  const Finished imported = judge({"import", "./tps"});
  ASSERT_EQ(imported.status, 0) << imported;
  fs::remove_all(root() / "tps");
  EXPECT_EQ(result_in("tps", "b.py", "print(1)")["score"], 50);
}

}  // namespace
}  // namespace judge
