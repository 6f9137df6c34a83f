#include "judge/base/text.h"
#include "judge/tests/kinds.h"
#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

// A solution hears two numbers, and says the first and then their sum. The judging program has
// `said`, how many numbers it could read, and `is_right`.
struct Talk {
  std::string name;
  std::string config;
  std::string opening;   // Of the solution.
  std::string listener;  // With ACCEPTS in the place of its decision.
};

void PrintTo(const Talk& talk, std::ostream* stream) { *stream << talk.name; }

const std::string listening = R"(int x = -1, y = -1;
    fprintf(to, "%d %d\n", a, b), fflush(to);
    const int said = fscanf(from, "%9d %9d", &x, &y), is_right = x == a && y == a + b;)";
const std::string probed_interactor =
    R"(fscanf(fopen(argv[1], "r"), "%d %d", &a, &b); FILE *to = stdout, *from = stdin;)" +
    listening + "return ACCEPTS ? 42 : 43;";
const std::string probed_manager =
    R"(scanf("%d %d", &a, &b); FILE *to = fopen(argv[2], "w"), *from = fopen(argv[1], "r");)" +
    listening + R"(puts(ACCEPTS ? "1" : "0");)";

class ConversationProbes : public ProjectTest, public testing::WithParamInterface<Talk> {
 protected:
  Json check_with(const std::string& decision) const {
    const Talk& talk = GetParam();
    write("checkers/sum/talk.c", c_main(replace_all(talk.listener, "ACCEPTS", decision)));
    write("solutions/sum/accepted/add.c",
          c_main(talk.opening + R"(scanf("%d %d", &a, &b); printf("%d\n%d\n", a, a + b);)"));
    configure(talk.config);
    const Finished verified = judge({"verify", "sum", "--json"});
    const Json document = verified.json();
    for (const Json& check : document["problems"][0]["checks"]) {
      if (check["name"] == "interactor" || check["name"] == "manager") return check;
    }
    ADD_FAILURE() << verified;
    return {};
  }
};

TEST_P(ConversationProbes, ASoundOneRejectsThemAll) {
  const Json check = check_with("is_right");
  EXPECT_EQ(check["status"], "passed") << check;
  EXPECT_THAT(check["summary"], HasSubstr("4 of 4"));
}

TEST_P(ConversationProbes, OneThatTakesAnyEndForSuccessIsFound) {
  const Json silence = check_with("(is_right || said == EOF)");
  EXPECT_EQ(silence["status"], "failed");
  EXPECT_THAT(silence["findings"].dump(), HasSubstr("no output at all"));
  EXPECT_THAT(check_with("(is_right || said == 1)")["findings"].dump(),
              AllOf(HasSubstr("an end before its last line"), Not(HasSubstr("no output"))));
}

TEST_P(ConversationProbes, OneThatCrashesOnNonsenseIsFound) {
  const Json check = check_with("(said == 0 ? abort(), 0 : is_right)");
  EXPECT_EQ(check["status"], "failed");
  EXPECT_THAT(check["findings"].dump(), HasSubstr("words that mean nothing"));
}

using ManagerProbes = ProjectTest;

TEST_F(ManagerProbes, EachCopyMisbehavesInTurn) {
  write("checkers/sum/talk.c", c_main(R"(int x = -1, y;
    scanf("%d %d", &a, &b); y = a + b;
    for (int i = 0; i < 2; ++i) {
      FILE *to = fopen(argv[2 * i + 2], "w"), *from = fopen(argv[2 * i + 1], "r");
      fprintf(to, "%d %d\n", a, b), fflush(to);
      fscanf(from, "%9d", i == 0 ? &x : &y);
    }
    puts(x == a + b && y == a + b ? "1" : "0");)"));
  write("solutions/sum/accepted/add.c", c_solution());
  configure(R"({"manager": {"program": "talk.c", "connection": "pipes", "copies": 2}})");
  EXPECT_THAT(judge({"verify", "sum"}).out,
              AllOf(HasSubstr("nothing in copy 1"), Not(HasSubstr("in copy 0"))));
}

INSTANTIATE_TEST_SUITE_P(
    Kinds, ConversationProbes,
    testing::Values(Talk{"Interactor", R"({"interactor": "talk.c"})", "", probed_interactor},
                    Talk{"Pipes", R"({"manager": {"program": "talk.c", "connection": "pipes"}})",
                         "", probed_manager},
                    Talk{"Fifos", R"({"manager": {"program": "talk.c", "connection": "fifos"}})",
                         R"(freopen(argv[1], "r", stdin); freopen(argv[2], "w", stdout);)",
                         probed_manager}),
    testing::PrintToStringParamName());

}  // namespace
}  // namespace judge
