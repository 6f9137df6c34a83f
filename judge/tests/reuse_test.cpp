#include <random>

#include "judge/base/text.h"
#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

constexpr const char* lenient_checker = R"(#include <stdio.h>
#include <stdlib.h>
#include "slack.h"
int main(int argc, char** argv) {
  int expected, got;
  if (fscanf(fopen(argv[2], "r"), "%d", &expected) != 1 || scanf("%d", &got) != 1) return 43;
  return abs(got - expected) <= SLACK ? 42 : 43;
})";

class Reusing : public ProjectTest {
 protected:
  void SetUp() override {
    use_private_cache();
    write("s.c", c_solution(R"(printf("%d\n", a + b + (a > 10));)"));
  }

  Json rescore(Words options = {"--reuse"}) const {
    options.insert(options.begin(), {"score", "sum", "s.c", "--all-tests", "--json"});
    return judge(options).json()["results"][0];
  }

  // A letter for each test: r if it was reused, and - if it ran.
  static std::string reuse_in(const Json& result) {
    std::string letters;
    for (const Json& test : result["tests"]) letters += test.value("reused", false) ? 'r' : '-';
    return letters;
  }

  void use_checker(int slack) const {
    configure(R"({"checker": "check.c"})");
    write("checkers/sum/check.c", lenient_checker);
    write("checkers/sum/slack.h", "#define SLACK " + std::to_string(slack) + "\n");
  }
};

TEST_F(Reusing, OnlyTheOptionReusesAndEveryReportSaysSo) {
  EXPECT_EQ(reuse_in(rescore({})), "----");
  EXPECT_EQ(reuse_in(rescore({})), "----");
  const Json reused = rescore();
  EXPECT_EQ(reuse_in(reused), "rrrr");
  EXPECT_EQ(reused["tests"][1]["evidence"]["actual"], "2001");
  const Finished shown = judge({"score", "sum", "s.c", "--reuse", "--csv", "r.csv", "--markdown",
                                "r.md", "--junit", "r.xml", "--html", "r.html"});
  for (const std::string& report : {shown.out, read("r.csv"), read("r.md"), read("r.xml")})
    EXPECT_THAT(report, HasSubstr("reused"));
  EXPECT_THAT(read("r.html"), HasSubstr(R"("reused":true)"));
}

TEST_F(Reusing, NewPointsANewCheckerOrACommentRerunNoSolution) {
  EXPECT_EQ(rescore()["score"], 30);
  edit("config.json", R"("points": 30)", R"("points": 5)");
  EXPECT_EQ(rescore()["score"], 5);
  use_checker(1);
  write("s.c", "// A comment.\n" + read("s.c"));
  const Json result = rescore();
  EXPECT_EQ(result["score"], 75);
  EXPECT_EQ(reuse_in(result), "rrrr");
}

TEST_F(Reusing, OnlyAChangedTestRunsAndTheLogSaysWhy) {
  rescore();
  write("testdata/sum/manual/large.in", "999 1\n");
  judge({"gen", "--update"});
  EXPECT_THAT(judge({"score", "sum", "s.c", "--reuse", "-v"}).err,
              AllOf(HasSubstr("reusing s.c on sample/1"),
                    HasSubstr("running s.c on manual/large: its input"),
                    HasSubstr("reusing the build of s.c")));
}

TEST_F(Reusing, AFailureUnderTheShellsLimitsIsNeverReused) {
  write("s.c",
        "int f(int n) { volatile char pad[100] = {1}; return n ? f(n - 1) + pad[0] : 0; }\n" +
            c_solution(R"(printf("%d\n", a + b + f(1000000) - 1000000);)"));
  launcher = {"/bin/sh", "-c", R"(ulimit -s 8192; exec "$0" "$@")"};
  EXPECT_EQ(rescore()["verdict"], "JE");
  launcher = {};
  EXPECT_EQ(rescore()["verdict"], "AC");
}

TEST_F(Reusing, NorAnotherMachinesRun) {
  rescore();
  launcher = {"/usr/bin/unshare",
              "--map-current-user",
              "--keep-caps",
              "--uts",
              "/bin/sh",
              "-c",
              R"(hostname elsewhere && exec "$0" "$@")"};
  if (judge({"--version"}).status != 0)
    GTEST_SKIP() << "this needs a namespace with another host name";
  const Json there = rescore({"--reuse", "--no-sandbox"});
  launcher = {};
  EXPECT_EQ(reuse_in(there), "----");
  EXPECT_EQ(reuse_in(rescore({"--reuse", "--no-sandbox"})), "----");
}

TEST_F(Reusing, AnInteractiveRunDependsOnItsInteractor) {
  configure(R"({"interactor": "talk.c"})");
  write("checkers/sum/talk.c", R"(#include <stdio.h>
int main(void) { int got = 0; puts("1 2"); fflush(stdout); scanf("%d", &got); return got == 3 ? 42 : 43; })");
  EXPECT_EQ(rescore()["verdict"], "AC");
  EXPECT_EQ(reuse_in(rescore()), "rrrr");
  edit("checkers/sum/talk.c", "got == 3", "got == 4");
  EXPECT_EQ(rescore()["verdict"], "WA");
}

TEST_F(Reusing, AnUnchangedVerifyRunsNothing) {
  judge({"verify"});
  const Finished again = judge({"verify", "--reuse", "-v"});
  EXPECT_THAT(again.err, AllOf(HasSubstr("reusing"), Not(HasSubstr(" running "))));
}

TEST_F(Reusing, AfterAnyEditsItGivesWhatAnEmptyCacheGives) {
  std::mt19937 random(1);
  const auto pick = [&](const Words& choices) { return choices[random() % choices.size()]; };
  const auto number = [&] { return pick({"0", "1", "2"}); };
  const std::string generator = read("generators/sum/pair.c");
  const std::vector<std::function<void()>> edits{
      [&] {
        write(
            "s.c",
            "#include \"bias.h\"\n" +
                c_solution(pick(
                    {R"(printf("%d\n", a + b + BIAS);)",
                     R"(printf("%d%2000s\n", a + b + BIAS * (a > 10), "");)",
                     R"(if (b % 3 == BIAS) abort(); printf("%d\n", a + b);)",
                     R"(while (a > 10 && clock() < 200000); printf("%d\n", a + b);)",
                     R"(for (volatile char* p = malloc(40 << 20), *end = p + (40 << 20); p < end; p += 4096) *p = 1; printf("%d\n", a + b);)",
                     "no C"})));
      },
      [&] { write("bias.h", "#define BIAS " + number() + "\n"); },
      [&] {
        write("testdata/sum/manual/" + pick({"large", "other"}) + ".in",
              pick({"11", "500"}) + " " + number() + pick({"\n", " \r\n"}));
      },
      [&] {
        write("generators/sum/recipes.txt",
              "small pair " + pick({"10", "9", "900"}) + pick({"", " x2", " x3"}) + "\n");
      },
      [&] {
        write("solutions/sum/accepted/add.c",
              c_solution(R"(printf("%d\n", a + b + (a > 10) * )" + number() + ");"));
      },
      [&] {
        configure(R"({"time_limit_s": )" + pick({"0.1", "1"}) + R"(, "memory_limit_mib": )" +
                  pick({"32", "256"}) + "}");
      },
      [&] { write("generators/sum/pair.c", replace_all(generator, "7919", "791" + number())); },
      [&] { use_checker(std::stoi(number())); },
      [&] {
        configure(R"({"checker": )" + pick({"null", R"({"float_absolute_tolerance": 1})"}) + "}");
        fs::remove_all(root() / "checkers");
      }};
  const auto essence = [](const Json& result) {
    Json kept{result["verdict"], result["score"], result["groups"]};
    for (const Json& test : result["tests"])
      kept.push_back(
          {test["name"], test["verdict"], test["verdict"] == "WA" ? test["evidence"] : Json()});
    return kept;
  };

  write("bias.h", "#define BIAS 0\n");
  std::string reuse;
  for (int round = 0; round < 24; ++round) {
    edits[round % 3 == 0 ? 0 : random() % edits.size()]();
    ASSERT_EQ(judge({"gen", "--update"}).status, 0);
    const Json reusing = rescore();
    environment = {"JUDGE_CACHE=" + (temporary_folder() / std::to_string(round)).string()};
    ASSERT_EQ(essence(reusing), essence(rescore({}))) << "in round " << round;
    environment = {};
    reuse += reuse_in(reusing);
  }
  EXPECT_THAT(reuse, AllOf(HasSubstr("rrrr"), HasSubstr("----")));
}

}  // namespace
}  // namespace judge
