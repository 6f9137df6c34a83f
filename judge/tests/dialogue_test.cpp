#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

// The interactor gives the two numbers one at a time, and in a second pass asks for the sum again.
class SampleDialogue : public ProjectTest {
 protected:
  SampleDialogue() {
    write("testdata/sum/statement.md", "# Sum\n");
    write("checkers/sum/talk.py", R"(import os, sys
numbers = open(sys.argv[1]).read().split()
try:
    for number in numbers:
        print(number, flush=True)
        assert input() == "next"
    print("end", flush=True)
    assert int(input()) == sum(map(int, numbers))
except Exception:
    sys.exit(43)
if False and len(numbers) == 2:
    open(os.path.join(sys.argv[3], "nextpass.in"), "w").write("0\n")
sys.exit(42)
)");
    write("solutions/sum/accepted/add.c", R"(#include <stdio.h>
int main() {
  int sum = 0;
  for (int a; scanf("%d", &a) == 1; sum += a) puts("next"), fflush(stdout);
  printf("%d\n", sum);
})");
    configure(R"({"interactor": "talk.py", "time_limit_s": 0.3})");
  }

  // What `verify` finds in the statement.
  std::string findings(const std::string& dialogue) const {
    write("testdata/sum/sample/1.interaction", dialogue);
    const Finished run = judge({"verify", "--json"});
    const Json report = run.json();
    std::string messages;
    for (const Json& check : report["problems"][0]["checks"]) {
      if (check["name"] != "statement") continue;
      EXPECT_THAT(check["summary"].get<std::string>(), HasSubstr("1 of 1 dialogue played")) << run;
      for (const Json& finding : check["findings"]) messages += finding["message"];
    }
    return messages;
  }

  const std::string right = "<1\n>next\n< 2 \r\n>next\n<end\n>3\n";
};

TEST_F(SampleDialogue, IsPlayedAgainstTheInteractor) {
  EXPECT_EQ(findings(right), "");
  EXPECT_THAT(findings("<1\n>next\n<5\n>next\n<end\n>6\n"),
              HasSubstr(R"(after ">next" it shows "<5", but the interactor gives "<2")"));
  EXPECT_THAT(findings("<1\n>next\n<2\n>next\n<end\n>4\n"), HasSubstr("does as it shows gets WA"));
}

TEST_F(SampleDialogue, CannotShowAnAnswerBeforeItsQuestion) {
  EXPECT_THAT(findings("<1\n<2\n>next\n>next\n<end\n>3\n"),
              HasSubstr(R"(it shows "<2", but the interactor gives nothing)"));
}

TEST_F(SampleDialogue, HasARunForEachPass) {
  edit("checkers/sum/talk.py", "False and ", "");
  configure(R"({"passes": 2})");
  EXPECT_EQ(findings(right + "---\n<0\n>next\n<end\n>0\n"), "");
  EXPECT_THAT(findings(right), HasSubstr("it shows 1 run, but the interactor asks for more"));
}

}  // namespace
}  // namespace judge
