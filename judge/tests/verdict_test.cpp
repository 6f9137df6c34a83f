#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

class Verdicts : public ProjectTest {
 protected:
  // Prints the right answer, and then does `body`.
  Json score_answer_then(const std::string& body, const Words& options = {}) const {
    return score("s.c", c_solution(R"(printf("%d\n", a + b); fflush(stdout); )" + body), options);
  }

  static std::string spin_for(int milliseconds) {
    return "while (clock() < " + std::to_string(milliseconds) +
           "000) for (volatile int i = 0; i < 9999; i++);";
  }
};

TEST_F(Verdicts, AWrongAnswerShowsWhatIsNeededToMendIt) {
  write("s.c", c_solution(R"(fputs("thinking\n", stderr); printf("%d\n", a + b + (a > 10));)"));
  const Finished run = judge({"score", "sum", "s.c"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, AllOf(HasSubstr("1000 1000"), HasSubstr("2000"), HasSubstr("2001"),
                             HasSubstr("thinking"), HasSubstr("score sum s.c --tests manual/large"),
                             HasSubstr("30 / 100")));
  EXPECT_EQ(judge({"score", "sum", "s.c", "--min-score", "30"}).status, 0);
}

TEST_F(Verdicts, SleepingIsTleAndSaysThatItWasIdle) {
  configure(R"({"time_limit_s": 0.1})");
  const Json result = score_answer_then("sleep(30);");
  EXPECT_EQ(result["verdict"], "TLE");
  EXPECT_THAT(result["message"].get<std::string>(), HasSubstr("idle"));
}

TEST_F(Verdicts, TouchingTooMuchMemoryIsMleNotRte) {
  EXPECT_EQ(score_answer_then("volatile char* p = malloc(300 << 20); for (int i = 0; i < 300 << "
                              "20; i += 4096) p[i] = 1;")["verdict"],
            "MLE");
}

TEST_F(Verdicts, DeclaringAGibibyteAndTouchingLittleIsFine) {
  EXPECT_EQ(score_answer_then("static volatile char big[1 << 30]; big[12345] = 1;")["verdict"],
            "AC");
}

TEST_F(Verdicts, SpacesPastTheOutputLimitAreOle) {
  configure(R"({"output_limit_mib": 1})");
  EXPECT_EQ(score_answer_then("for (int i = 0; i < 2 << 20; i++) putchar(' ');")["verdict"], "OLE");
}

TEST_F(Verdicts, TheRightAnswerWithABadEndingIsRte) {
  EXPECT_EQ(score_answer_then("return 1;")["message"], "sample/1: exited with code 1");
  EXPECT_EQ(score_answer_then("raise(SIGKILL);")["verdict"], "RTE");
  EXPECT_THAT(score_answer_then("raise(SIGSEGV);")["message"].get<std::string>(),
              HasSubstr("SIGSEGV"));
  EXPECT_THAT(judge({"score", "sum", "s.c"}).out, AllOf(HasSubstr("RTE"), HasSubstr("SIGSEGV")));
}

TEST_F(Verdicts, AProgramThatNeverReadsIsJudgedOnItsOutput) {
  const Json result = score("s.c", "#include <stdio.h>\nint main(void) { puts(\"3\"); }");
  EXPECT_EQ(result["tests"][0]["verdict"], "AC");
  EXPECT_EQ(result["verdict"], "WA");
}

TEST_F(Verdicts, ATimeJustOverTheLimitIsMeasuredAgainAndMarked) {
  configure(R"({"time_limit_s": 0.4})");
  const Json test = score_answer_then(spin_for(420), {"--tests", "sample/1"})["tests"][0];
  EXPECT_EQ(test["verdict"], "TLE");
  EXPECT_EQ(test["close"], true);
}

TEST_F(Verdicts, TestsThatCannotMatterAreSkippedAlikeAtAnyJobCount) {
  const auto verdicts = [&](const Words& options) {
    const Json result = score("s.c", c_solution("puts(\"0\");"), options);
    Words codes;
    for (const Json& test : result["tests"]) codes.push_back(test["verdict"]);
    return codes;
  };
  EXPECT_THAT(verdicts({"-j", "1"}), ElementsAre("WA", "SKIP", "SKIP", "SKIP"));
  EXPECT_THAT(verdicts({"-j", "4"}), ElementsAre("WA", "SKIP", "SKIP", "SKIP"));
  EXPECT_THAT(verdicts({"--all-tests"}), ElementsAre("WA", "WA", "WA", "WA"));
}

TEST_F(Verdicts, AHardStackLimitOfTheMachineIsNotTheSubmissionsFault) {
  const std::string deep =
      "int f(int n) { volatile char pad[100] = {1}; return n ? f(n - 1) + pad[0] : 0; }\n" +
      c_solution(R"(printf("%d\n", a + b + f(1000000) - 1000000);)");
  EXPECT_EQ(score("s.c", deep)["verdict"], "AC");
  launcher = {"/bin/sh", "-c", R"(ulimit -s 8192; exec "$0" "$@")"};
  EXPECT_EQ(score("s.c", deep)["verdict"], "JE");
}

TEST_F(Verdicts, NorAreItsLimitsOnFilesAndAddressSpace) {
  use_private_cache();
  judge({"gen"});
  launcher = {"/bin/sh", "-c", R"(ulimit -f 100; exec "$0" "$@")"};
  EXPECT_EQ(score_answer_then("")["verdict"], "JE");
  launcher = {"/bin/sh", "-c", R"(ulimit -v 1500000; exec "$0" "$@")"};
  EXPECT_EQ(score_answer_then("static volatile char big[1900 << 20]; big[1] = 1;")["verdict"],
            "JE");
}

TEST_F(Verdicts, LimitsOnFilesAndAddressSpaceMaySpoilARunThatEndsWell) {
  const std::string careful = c_solution(
      R"(char* volatile pool = malloc(1500u << 20); printf("%d\n", pool ? a + b : -1);)");
  use_private_cache();
  launcher = {"/bin/sh", "-c", R"(ulimit -v 1200000; exec "$0" "$@")"};
  EXPECT_EQ(score("s.c", careful)["verdict"], "JE");
  launcher.clear();
  EXPECT_EQ(score("s.c", careful, {"--reuse"})["verdict"], "AC");
}

TEST_F(Verdicts, AMacroBeforeThePrecompiledHeaderStillCounts) {
  const std::string body =
      "#include <bits/stdc++.h>\nint main() { int a, b; std::cin >> a >> b;\n"
      "#ifdef _GLIBCXX_DEBUG_VECTOR\n a = -1;\n#endif\n std::cout << a + b; }";
  EXPECT_EQ(score("plain.cpp", body)["verdict"], "AC");
  EXPECT_EQ(score("debug.cpp", "#define _GLIBCXX_DEBUG\n" + body)["verdict"], "WA");
}

}  // namespace
}  // namespace judge
