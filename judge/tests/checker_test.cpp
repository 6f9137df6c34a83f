#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

class CustomChecker : public ProjectTest {
 protected:
  void SetUp() override { configure(R"({"checker": {"program": "check.c"}})"); }

  // Accepts the right sum; for any other output, does `otherwise`.
  void use_kattis_checker(const std::string& otherwise) const {
    write("checkers/sum/check.c", R"(#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
void say(const char* file, const char* text) { FILE* f = fopen(file, "w"); fputs(text, f); fclose(f); }
int main(int argc, char** argv) {
  int expected, got;
  if (fscanf(fopen(argv[2], "r"), "%d", &expected) == 1 && scanf("%d", &got) == 1 && got == expected) return 42;
  if (chdir(argv[3]) != 0) return 1;
  )" + otherwise + "}");
  }

  void use_testlib_checker(const std::string& otherwise) const {
    write("checkers/testlib.h", "#include <stdio.h>\n");
    write("checkers/sum/check.c", R"(#include "testlib.h"
int main(int argc, char** argv) {
  int got, expected;
  if (fscanf(fopen(argv[2], "r"), "%d", &got) == 1 && fscanf(fopen(argv[3], "r"), "%d", &expected) == 1 && got == expected) return 0;
  )" + otherwise + "}");
  }

  Json score_wrong_on_large() const {
    return score("s.c", c_solution(R"(printf("%d\n", a + b + (a > 10));)"));
  }
};

TEST_F(CustomChecker, ItsMessageExplainsAWrongAnswer) {
  use_kattis_checker(R"(say("judgemessage.txt", "off by one"); return 43;)");
  EXPECT_EQ(score_wrong_on_large()["message"], "manual/large: off by one");
}

TEST_F(CustomChecker, PartialCreditScalesAGroupByItsLeastOrItsAverage) {
  use_kattis_checker(R"(say("score_multiplier.txt", "0.5"); return 42;)");
  EXPECT_EQ(score_wrong_on_large()["score"], 30 + 35);
  configure(R"({"groups": [{"name": "all", "points": 80, "scoring": "average"}]})");
  EXPECT_EQ(score_wrong_on_large()["score"], 70);
}

TEST_F(CustomChecker, ItsOwnFailureIsNeverTheSubmissionsZero) {
  for (const char* failure :
       {"abort();", "return 0;", R"(say("score_multiplier.txt", "1.5"); return 42;)",
        R"(say("score.txt", "nan"); return 42;)"}) {
    use_kattis_checker(failure);
    const Json result = score_wrong_on_large();
    EXPECT_EQ(result["verdict"], "JE") << failure;
    EXPECT_EQ(result["score"], nullptr);
    EXPECT_THAT(result["message"].get<std::string>(), HasSubstr("checkers/sum/check.c"));
  }
  EXPECT_EQ(judge({"score", "sum", "s.c"}).status, 3);
}

TEST_F(CustomChecker, IncludingTestlibChoosesItsProtocol) {
  use_testlib_checker(R"(fputs("wrong answer 1st numbers differ", stderr); return 1;)");
  EXPECT_EQ(score_wrong_on_large()["message"], "manual/large: wrong answer 1st numbers differ");
  use_testlib_checker("return 2;");
  EXPECT_EQ(score_wrong_on_large()["verdict"], "WA");
  use_testlib_checker("return 3;");
  EXPECT_EQ(score_wrong_on_large()["verdict"], "JE");
  use_testlib_checker(R"(fputs("points 0.5 half", stderr); return 7;)");
  EXPECT_EQ(score_wrong_on_large()["score"], 65);
}

TEST_F(CustomChecker, OutputThatTestlibQuotesIsNotItsVerdict) {
  use_testlib_checker(
      R"x(/* _pc */ fputs("wrong answer it said:\npartially correct (1)", stderr); return 1;)x");
  EXPECT_EQ(score_wrong_on_large()["verdict"], "WA");
}

TEST_F(CustomChecker, AnUncaughtExceptionIsNotTestlibsWrongAnswer) {
  configure(R"({"checker": {"program": "check.py", "protocol": "testlib"}})");
  write("checkers/sum/check.py", "import sys\n1 / (int(open(sys.argv[2]).read()) - 2001)");
  EXPECT_EQ(score_wrong_on_large()["verdict"], "JE");
}

TEST_F(CustomChecker, TestlibsZeroPercentIsNotItsOk) {
  use_testlib_checker(
      R"x(/* _pc */ fputs("partially correct (0)", stderr); for (int i = 0; i < 999; i++) fputs("\nwhy", stderr); return 0;)x");
  EXPECT_EQ(score_wrong_on_large()["verdict"], "WA");
}

// The interactor sends the two numbers, and reads their sum.
class Interactive : public ProjectTest {
 protected:
  void SetUp() override {
    configure(R"({"interactor": "talk.c", "time_limit_s": 0.2, "tool_time_limit_s": 0.2})");
    use_interactor("");
  }

  void use_interactor(const std::string& after_sending) const {
    write("checkers/sum/talk.c", R"(#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(int argc, char** argv) {
  int a, b, got;
  if (fscanf(fopen(argv[1], "r"), "%d %d", &a, &b) != 2) return 1;
  printf("%d %d\n", a, b);
  fflush(stdout);
  )" + after_sending + R"(
  return scanf("%d", &got) == 1 && got == a + b ? 42 : 43;
})");
  }

  std::string verdict_of(const std::string& body) const {
    return score("s.c", c_solution(body), {"--tests", "sample"})["verdict"];
  }

  const std::string answer = R"(printf("%d\n", a + b); fflush(stdout);)";
  const std::string wrong_answer = R"(puts("-1"); fflush(stdout);)";
  const std::string spin = "while (clock() < 30000000);";
};

TEST_F(Interactive, TheInteractorDecides) {
  EXPECT_EQ(verdict_of(answer), "AC");
  EXPECT_EQ(verdict_of(wrong_answer), "WA");
  EXPECT_EQ(verdict_of(""), "WA");
}

TEST_F(Interactive, ARejectionThatCameFirstExplainsWhatFollows) {
  EXPECT_EQ(verdict_of(wrong_answer + "if (getchar(), getchar() == EOF) abort();"), "WA");
  EXPECT_EQ(verdict_of(wrong_answer + "sleep(30);"), "WA");
}

TEST_F(Interactive, ACrashThatCameFirstIsRteEveryTime) {
  write("generators/sum/recipes.txt", "many pair 1000 x100\n");
  const Json result = score("s.c", c_solution("abort();"), {"--all-tests"});
  for (const Json& test : result["tests"]) EXPECT_EQ(test["verdict"], "RTE");
}

TEST_F(Interactive, ARightAnswerDoesNotExcuseABadEnding) {
  EXPECT_EQ(verdict_of(answer + "return 1;"), "RTE");
  EXPECT_EQ(verdict_of(answer + spin), "TLE");
}

TEST_F(Interactive, ForgettingToFlushIsTle) {
  EXPECT_EQ(verdict_of(R"(printf("%d\n", a + b); scanf("%d", &a);)"), "TLE");
}

TEST_F(Interactive, NeitherSideSuffersABrokenPipe) {
  const std::string chatter = R"(for (int i = 0; i < 100000; i++) puts("hello");)";
  EXPECT_EQ(verdict_of(answer + chatter), "AC");
  use_interactor(chatter + "fflush(stdout);");
  EXPECT_EQ(verdict_of(answer), "AC");
}

TEST_F(Interactive, TheInteractorMayEndItsOutputEarly) {
  use_interactor("fclose(stdout);");
  EXPECT_EQ(verdict_of("while (getchar() != EOF);" + answer), "AC");
}

TEST_F(Interactive, AfterATestlibInteractorTheCheckerComparesItsLogWithTheReferences) {
  configure(R"({"checker": "same.c"})");
  write("testlib.h",
        "#include <stdio.h>\nint first(char* file) { int n = -1; fscanf(fopen(file, \"r\"), "
        "\"%d\", &n); return n; }");
  write("checkers/sum/talk.c", R"(#include "testlib.h"
int main(int argc, char** argv) {
  int got = 0;
  printf("%d 2\n", first(argv[1]));
  fflush(stdout);
  scanf("%d", &got);
  fprintf(fopen(argv[2], "w"), "%d", got);
})");
  write("checkers/sum/same.c",
        "#include \"testlib.h\"\nint main(int n, char** v) { return first(v[2]) != first(v[3]); }");
  EXPECT_EQ(score("s.c", c_solution())["score"], 100);
  EXPECT_EQ(verdict_of(wrong_answer), "WA");
}

TEST_F(Interactive, AnInteractorThatCrashesOrHangsIsJe) {
  use_interactor("abort();");
  EXPECT_EQ(verdict_of(answer), "JE");
  use_interactor("sleep(30);");
  EXPECT_EQ(verdict_of(answer + "scanf(\"%d\", &a);"), "JE");
}

}  // namespace
}  // namespace judge
