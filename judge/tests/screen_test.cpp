#include "judge/base/text.h"
#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

using Screen = ProjectTest;

TEST_F(Screen, LongReportsFoldUntilTheyAreUnfolded) {
  for (int i = 0; i < 60; ++i)
    write("testdata/sum/manual/a-test-with-a-long-name-" + std::to_string(i) + ".in",
          std::to_string(i) + " 1\n");
  write("wrong.c", c_solution(R"(printf("%d\n", a == 59 ? 61 : a + b);)"));
  ASSERT_EQ(judge({"gen", "--update"}).status, 0);
  environment = {"COLUMNS=80", "LINES=24"};
  for (Words words : {Words{"run"}, Words{"score", "sum", "wrong.c"}, Words{"verify"}}) {
    words.emplace_back("--reuse");
    const std::string folded = judge(words).out;
    EXPECT_LE(lines_of(folded).size(), 22) << folded;
    words.emplace_back("--unfold");
    const std::string whole = judge(words).out;
    EXPECT_THAT(whole, Not(HasSubstr("--unfold")));
    EXPECT_EQ(folded.find("--unfold") != std::string::npos, lines_of(whole).size() > 22) << whole;
  }
  EXPECT_THAT(
      judge({"score", "sum", "wrong.c", "--reuse"}).out,
      testing::ContainsRegex("line 1 +60 +│ 61\n +\\^ +│  \\^\n  cause .*differ\n\n30 / 100\n$"));
}

TEST_F(Screen, IgnoredFilesAreCountedAndLeaveRoomForTheResult) {
  write("subs/wrong.c", c_solution(R"(puts("7");)"));
  for (int i = 0; i < 30; ++i) write("subs/notes" + std::to_string(i) + ".pdf", "x");
  environment = {"COLUMNS=80", "LINES=24"};
  const std::string folded = judge({"score", "sum", "subs"}).out;
  EXPECT_LE(lines_of(folded).size(), 22) << folded;
  EXPECT_THAT(folded, HasSubstr("… and 27 more (see --unfold)"));
  EXPECT_THAT(judge({"score", "sum", "subs", "--unfold"}).out, HasSubstr("notes9.pdf"));
}

class Conversation : public ProjectTest {
 protected:
  Conversation() {
    write("checkers/sum/talk.c", R"(#include <stdio.h>
int main(int count, char** words) {
  int a, b, sum;
  if (count < 2 || fscanf(fopen(words[1], "r"), "%d %d", &a, &b) != 2) return 1;
  printf("%d %d\n", a, b);
  fflush(stdout);
  int is_right = scanf("%d", &sum) == 1 && sum == a + b;
  puts(is_right ? "yes" : "no");
  return is_right ? 42 : 43;
})");
    configure(R"({"interactor": "talk.c", "time_limit_s": 0.2})");
  }

  Json evidence(const std::string& body, const Words& options = {"--tests", "sample"}) const {
    return score("s.c", c_solution(body), options)["tests"][0].value("evidence", Json());
  }
};

TEST_F(Conversation, ShowsWhatBothSidesSaid) {
  const Json said = evidence(R"(printf("7\n"); fflush(stdout); scanf(" n"); getchar();)");
  EXPECT_EQ(said["conversation"], "< 1 2\n> 7\n< no\n");
  EXPECT_THAT(judge({"score", "sum", "s.c", "--tests", "sample"}).out,
              HasSubstr("  dialogue  interactor: 1 2\n            solution:   7\n"));
  EXPECT_EQ(evidence(R"(puts("7");)", {"--tests", "manual", "--hide-tests"}), Json());
}

TEST_F(Conversation, AForgottenFlushIsNamed) {
  const Json said = evidence(R"(printf("3\n"); scanf(" yes");)");
  EXPECT_EQ(said["conversation"], "< 1 2\n");
  EXPECT_THAT(said["ending"].get<std::string>(), HasSubstr("does it flush"));
}

TEST_F(Conversation, OnesOwnInputShowsItTooAndADeadlockIsNotDebugged) {
  write_files(root(), {{"s.c", c_solution(R"(printf("3\n"); scanf(" yes");)")}, {"mine", "1 2\n"}});
  EXPECT_THAT(judge({"try", "s.c", "--problem", "sum", "--input", "mine", "-v"}).err,
              AllOf(HasSubstr("dialogue  interactor: 1 2\n"), HasSubstr("does it flush"),
                    Not(HasSubstr("debugging it"))));
}

TEST_F(Conversation, APassingTestRunsOnce) {
  write("s.c", c_solution());
  const std::string log = judge({"score", "sum", "s.c", "--tests", "sample", "-vv"}).err;
  EXPECT_THAT(log, Not(HasSubstr("to record")));
  write("s.c", c_solution(R"(puts("7");)"));
  EXPECT_THAT(judge({"score", "sum", "s.c", "--tests", "sample", "-vv"}).err,
              HasSubstr("to record"));
}

}  // namespace
}  // namespace judge
