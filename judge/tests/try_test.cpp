#include <csignal>

#include "judge/base/text.h"
#include "judge/run/sandbox/level.h"
#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

// The body of a `c_solution` starts on this line.
constexpr int body_line = 10;

// Starts in a folder that is no project.
class Trying : public ProjectTest {
 protected:
  Trying() {
    for (const fs::path& entry : list_folder(root())) fs::remove_all(entry);
  }

  Json tests_of(Words arguments) const {
    arguments.insert(arguments.begin(), {"try", "--json"});
    const Finished finished = judge(arguments);
    EXPECT_TRUE(finished.json().contains("results")) << finished;
    return finished.json()["results"][0]["tests"];
  }

  Words names_of(const Words& arguments) const {
    Words names;
    for (const Json& test : tests_of(arguments)) names.push_back(test["name"]);
    return names;
  }

  Json diagnosis_of(const std::string& name, const std::string& text, Words options = {}) const {
    write_files(root(), {{name, text}, {"1.in", "100000 100000\n"}, {"1.out", "10000000000\n"}});
    options.push_back(name);
    return tests_of(options)[0].value("diagnosis", Json::object());
  }
};

TEST_F(Trying, FindsTheTestsOfAFile) {
  write("a.c", c_solution());
  EXPECT_THAT(judge({"try", "a.c"}).err, HasSubstr("found no tests beside a.c"));
  write_files(root(), {{"test/sample-1.in", "1 2\r\n"},
                       {"test/sample-1.out",
                        "\xEF\xBB\xBF"
                        "3"},
                       {"a1.in", "2 2\n"},
                       {"a1.ans", "4\n"},
                       {"a1.out", "what an earlier run printed\n"},
                       {"b.py", ""},
                       {"b1.in", "x\n"},
                       {"b1.out", "y\n"},
                       {"lonely.in", "1 1\n"}});
  const Finished all = judge({"try", "a.c"});
  EXPECT_EQ(all.status, 0) << all;
  EXPECT_THAT(all.out, HasSubstr("2 s, 1024 MiB"));
  EXPECT_THAT(all.err, AllOf(HasSubstr("1 test named after b.py"), HasSubstr("lonely.in"),
                             HasSubstr("a1.out")));
  write("c.c", c_solution());
  EXPECT_THAT(judge({"try", "c.c", "--no-debug"}).err, HasSubstr("using 1 test named after b.py"));
  EXPECT_THAT(names_of({"a.c"}), ElementsAre("a1", "test/sample-1"));
  EXPECT_THAT(names_of({"a.c", "a1.in"}), ElementsAre("a1"));
  EXPECT_THAT(names_of({"a.c", "test"}), ElementsAre("test/sample-1"));
  EXPECT_THAT(judge({"try", "a.c", "lonely.in"}).err, HasSubstr("use --input lonely.in"));

  write("a1.ans", "4.0000001\n");
  EXPECT_EQ(judge({"try", "a.c", "--no-debug"}).status, 1);
  EXPECT_EQ(judge({"try", "a.c", "--tolerance", "1e-6"}).status, 0);
  EXPECT_EQ(judge({"try", "a.c", "--checker", "loose"}).status, 2);
}

TEST_F(Trying, ManyTestsStopAtAFailureUnlessAllAreAskedFor) {
  write("a.c", c_solution());
  for (int i = 10; i < 40; ++i)
    write_files(root(), {{std::to_string(i) + ".in", "1 2"}, {std::to_string(i) + ".exp", "4"}});
  EXPECT_THAT(judge({"try", "a.c", "--no-debug"}).out, HasSubstr("see --all-tests"));
  EXPECT_EQ(tests_of({"a.c", "--no-debug", "--all-tests"}).at(29)["verdict"], "WA");
}

TEST_F(Trying, CheckerFlagsAddToTheUsualOnes) {
  write_files(root(), {{"a.c", c_solution(R"(puts("Yes");)")}, {"1.in", "1 2"}, {"1.out", "YES"}});
  EXPECT_EQ(judge({"try", "a.c", "--checker", "line_sensitive", "--no-debug"}).status, 1);
  EXPECT_EQ(judge({"try", "a.c", "--checker", "case_insensitive"}).status, 0);
}

TEST_F(Trying, RefusesOptionsThatWouldDoNothing) {
  for (Words words : {Words{"--input", "1.in", "--csv", "a.csv"}, Words{"--seconds", "3"},
                      Words{"--debug", "--no-debug"},
                      Words{"--against", "b.c", "--generator", "g.c", "--tests", "1"}}) {
    words.insert(words.begin(), {"try", "a.c"});
    const Finished refused = judge(words);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr(words[2]));
  }
}

TEST_F(Trying, ShowsTheOutputForAnInput) {
  write_files(root(), {{"a.c", c_solution(R"(printf("%d", a / b);)")}, {"mine", "6 2"}});
  const Finished fine = judge({"try", "a.c", "--input", "mine"});
  EXPECT_EQ(fine.status, 0) << fine;
  EXPECT_EQ(fine.out, "3");
  EXPECT_THAT(judge({"try", "a.c", "--input", "-", "--no-debug"}).err,
              HasSubstr("exited with code 9"));
}

TEST_F(Trying, ExplainsFaultsInC) {
  const Json overflow = diagnosis_of("a.c", c_solution(R"(printf("%d\n", a * b);)"));
  EXPECT_EQ(overflow["kind"], "signed-integer-overflow");
  EXPECT_EQ(overflow["file"], "a.c");
  EXPECT_EQ(overflow["line"], body_line);
  EXPECT_THAT(judge({"try", "a.c"}).out,
              AllOf(HasSubstr("a.c:10: signed integer overflow"), HasSubstr("10 | printf(")));
  EXPECT_THAT(judge({"try", "a.c", "--input", "1.in"}).err, Not(HasSubstr("overflow")));
  const Finished doubted = judge({"try", "a.c", "--input", "1.in", "--debug"});
  EXPECT_EQ(doubted.out, "1410065408\n");
  EXPECT_THAT(doubted.err, HasSubstr("a.c:10: signed integer overflow"));
  write("square.h", "\n__attribute__((noinline)) static int square(int a) { return a * a; }\n");
  const Json in_header =
      diagnosis_of("a.c", "#include \"square.h\"\n" + c_solution("return square(a) != 0;"));
  EXPECT_EQ(in_header["file"], "square.h");
  EXPECT_EQ(in_header["line"], 2);
  const Json stuck = diagnosis_of("a.c", c_solution("\nfor (unsigned i = a; i >= 0; --i) b += i;"),
                                  {"--time-limit", "0.1"});
  EXPECT_EQ(stuck["kind"], "timeout");
  EXPECT_EQ(stuck["line"], body_line + 1);
  write("a.c", "#include <assert.h>\nint main(void) { assert(0); }");
  EXPECT_THAT(judge({"try", "a.c", "--no-debug"}).out, HasSubstr(": a.c:2: main: Assertion"));
}

// Without its memory map, AddressSanitizer would blame what a jump leaves on the stack. The rest
// of /proc stays closed.
TEST_F(Trying, BlamesNoLineForAWrongAnswerWithoutAFault) {
  const std::string jumps = R"(#include <setjmp.h>
#include <stdio.h>
#include <string.h>
jmp_buf back;
__attribute__((noinline)) void leave(void) { char a[500], b[500]; scanf("%8s %8s", a, b); longjmp(back, 1); }
__attribute__((noinline)) void fill(int n) { char c[5000]; memset(c, 0, n); puts(c); }
int main(int n, char** words) {
  if (fopen("/proc/self/status", "r") || fopen("/proc/1/maps", "r")) __builtin_abort();
  if (!setjmp(back)) leave();
  fill(n * 5000);
  return !words;
})";
  for (const std::string& level : working_levels()) {
    // Without Landlock, a program may read all of its own /proc.
    const bool has_landlock = traits_of(level_named(level).value()).has_landlock;
    const std::string program = has_landlock ? jumps : replace_all(jumps, "self/status", "1/mem");
    EXPECT_EQ(diagnosis_of("a.c", program, {"--sandbox", level}), Json::object()) << level;
  }
}

TEST_F(Trying, ExplainsFaultsInCppAndPython) {
  const Json index = diagnosis_of("a.cpp", R"(#include <vector>
int main(int count, char**) {
  std::vector<int> numbers(count);
  return numbers[count] < 0;
})");
  EXPECT_EQ(index["kind"], "out-of-bounds-index");
  EXPECT_EQ(index["line"], 4);
  const Json thrown = diagnosis_of("a.py", "import json\n\njson.loads(input())\n");
  EXPECT_EQ(thrown["kind"], "uncaught-exception");
  EXPECT_EQ(thrown["code"], "json.loads(input())");
  // An exception in a thread leaves the exit code at 0.
  EXPECT_EQ(diagnosis_of("a.py",
                         "import threading\ndef main(): [][0]\n"
                         "threading.Thread(target=main).start()\n")["line"],
            2);
  EXPECT_EQ(diagnosis_of("a.py", "print(1)"), Json::object());
  EXPECT_EQ(diagnosis_of("a.py", "input()\nwhile True: pass\n", {"--time-limit", "0.2"})["line"],
            2);
}

TEST_F(Trying, FindsShrinksAndSavesADisagreement) {
  const auto adding = [](const std::string& term) {
    return "#include <stdio.h>\nint main(void) { int n, x, s = 0; scanf(\"%d\", &n);\n"
           "while (n--) { if (scanf(\"%d\", &x) != 1) return 1; s += " +
           term + "; }\nprintf(\"%d\\n\", s); }";
  };
  write_files(root(),
              {{"a.c", adding("x % 9")}, {"brute.c", adding("x")}, {"gen.c", R"(#include <stdio.h>
#include <stdlib.h>
int main(int count, char** words) { srand(atoi(words[count - 1])); puts("30");
  for (int i = 0; i < 30; ++i) printf("%d ", 3 + rand() % 7); })"}});
  const Finished found =
      judge({"try", "a.c", "--against", "brute.c", "--generator", "gen.c", "--json", "--no-debug"});
  ASSERT_EQ(found.status, 1) << found;
  EXPECT_THAT(found.json()["input"].get<std::string>(), testing::AnyOf("2\n3 9\n", "2\n9 3\n"));
  EXPECT_EQ(read(found.json()["saved"]), found.json()["input"].get<std::string>());
  EXPECT_EQ(judge({"try", "a.c", "--no-debug"}).status, 1);
  EXPECT_EQ(judge({"try", "brute.c"}).status, 0);
  write("gen.py", "raise SystemExit('no')");
  EXPECT_THAT(judge({"try", "a.c", "--against", "brute.c", "--generator", "gen.py"}).err,
              HasSubstr("gen.py exited with code 1"));
}

TEST_F(Trying, WatchesTheFileAndNewTests) {
  write_files(root(), {{"a.py", "print(1)"}, {"1.in", "\n"}, {"1.out", "2\n"}});
  Running running(command({"try", "a.py", "--watch"}));
  const auto shows = [&](const char* text) {
    return eventually([&] { return running.output_so_far().find(text) != std::string::npos; });
  };
  EXPECT_TRUE(shows("wrong answer"));
  replace_file(root() / "a.py", "print(2)");
  EXPECT_TRUE(shows("100 / 100"));
  write_files(root(), {{"tests/later.in", "\n"}, {"tests/later.out", "3\n"}});
  EXPECT_TRUE(shows("tests/later"));
  running.send(SIGINT);
  EXPECT_EQ(running.finish().status, 130);
}

using Debugging = ProjectTest;

TEST_F(Debugging, ExplainsScoresAndCounterexamplesButNoHiddenTest) {
  const std::string text = c_solution(R"(printf("%d\n", a + b + 1 / (a - 1000) * (b < 0));)"
                                      R"( return a == 1000;)");
  const Json plain = score("s.c", text);
  const Json explained = score("s.c", text, {"--debug"});
  EXPECT_EQ(explained["score"], plain["score"]);
  EXPECT_THAT(plain.dump(), Not(HasSubstr("diagnosis")));
  EXPECT_EQ(explained["tests"][1]["diagnosis"]["kind"], "integer-divide-by-zero") << explained;
  const Finished hidden = judge({"score", "sum", "s.c", "--debug", "--hide-tests", "--json"});
  EXPECT_THAT(hidden.out, AllOf(HasSubstr("RTE"), Not(HasSubstr("diagnosis"))));
  EXPECT_THAT(hidden.err, HasSubstr("only failures on samples"));
  EXPECT_EQ(judge({"stress", "sum", "s.c", "--debug", "--json"}).json()["diagnosis"]["line"],
            body_line);
}

TEST_F(Debugging, TriesAnInputUnderAProblemsRules) {
  write("mine.in", "2000 1\n");
  const Finished tried = judge({"try", "solutions/sum/accepted/add.c", "--input", "mine.in"});
  EXPECT_EQ(tried.out, "2001\n");
  EXPECT_THAT(tried.err, HasSubstr("mine.in is not a legal input"));
}

TEST_F(Debugging, AToleranceReplacesTheProblems) {
  write("near.c", c_solution(R"(printf("%d.001\n", a + b);)"));
  configure(R"({"checker": {"float_absolute_tolerance": 1e-9}})");
  const Finished tried = judge({"try", "near.c", "sum", "--tolerance", "1e-2"});
  EXPECT_EQ(tried.status, 0) << tried;
}

TEST_F(Debugging, VerifyFindsUndefinedBehaviourThatPasses) {
  const std::string overflow = "volatile int big = 2147483647; big = big + 1;\n";
  write("solutions/sum/accepted/lucky.c", c_solution(overflow + R"(printf("%d\n", a + b);)"));
  write("generators/sum/lucky.c",
        "#include <stdio.h>\nint main(void) {" + overflow + "puts(\"5 6\"); }");
  write("generators/sum/recipes.txt", "small lucky\n");
  write("checkers/sum/check.c", "int main(void) {\n" + overflow + "return 42; }");
  configure(R"({"checker": "check.c"})");
  const Finished verified = judge({"verify", "--debug", "--json"});
  const Json check = verified.json()["problems"][0]["checks"].back();
  EXPECT_EQ(check["status"], "failed") << verified;
  EXPECT_EQ(check["findings"].size(), 3);
  EXPECT_THAT(check.dump(), AllOf(HasSubstr("accepted/lucky.c:10"), HasSubstr("sum/lucky.c:2"),
                                  HasSubstr("check.c:2")));
}

}  // namespace
}  // namespace judge
