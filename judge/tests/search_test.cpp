#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

// The problem's input becomes a list: n, and then n numbers.
class Search : public ProjectTest {
 protected:
  Search() {
    fs::remove_all(root() / "generators");
    fs::remove_all(root() / "testdata/sum/manual");
    write("testdata/sum/sample/1.in", "2\n1 2\n");
    write("solutions/sum/accepted/add.c", summing(""));
    configure(R"({"groups": [{"name": "small", "points": 30, "when": {"n": {"max": 10}}},
                             {"name": "full", "points": 70}]})");
    for (const char* header : {"validator.h", "composer.h", "numbers.h", "record.h", "scanner.h"})
      write(std::string("generators/") + header, source_file(std::string("generators/") + header));
    write("generators/sum/validator.cpp", R"(#include "validator.h"
      int main(int argc, char** argv) {
        judge::Validator in(argc, argv);
        const auto n = in.integer("n", 1, 3000);
        in.newline();
        in.integers("a", n, 0, 1000000);
        in.newline();
        return in.finish();
      })");
  }

  static std::string source_file(const std::string& name) {
    return read_file(fs::path(JUDGE_SOURCE_DIR) / name);
  }

  // `mistake` comes after the numbers have been read and added.
  static std::string summing(const std::string& mistake) {
    return R"(#include <stdio.h>
      #include <time.h>
      int n, a[3000];
      int main(void) {
        long long sum = 0;
        if (scanf("%d", &n) != 1) return 9;
        for (int i = 0; i < n && scanf("%d", &a[i]) == 1; ++i) sum += a[i];
      )" + mistake +
           R"(printf("%lld\n", sum); })";
  }

  Finished stress(const std::string& mistake, const Words& options = {}) const {
    write("mine.c", summing(mistake));
    Words arguments{"stress", "sum", "mine.c", "--json", "--seconds", "200"};
    if (std::ranges::count(options, "--seconds") > 0) arguments.resize(4);
    arguments.insert(arguments.end(), options.begin(), options.end());
    return judge(arguments);
  }

  void use_testlib(const std::string& more = "") const {
    write("generators/testlib.h", source_file("judge/tests/stand_in/testlib.h"));
    write("generators/sum/validator.cpp", R"(#include "testlib.h"
      int main(int argc, char** argv) {
        registerValidation(argc, argv);
        const int n = inf.readInt(1, 3000, "n");
        inf.readEoln();
        const std::vector<int> a = inf.readInts(n, 0, 1000000, "a");
        ensuref(a[0] != 7, "the first may not be %d", 7);
        inf.readEoln();
        inf.readEof();
      )" + more + "}");
  }
};

TEST_F(Search, FollowsComparisonsToAFaultThatChanceWouldMissAtAnyNumberOfJobs) {
  const std::string mistake = "if (n > 1 && a[0] == 314159 && a[1] == 271828) ++sum;";
  const Json alone = stress(mistake, {"-j", "1"}).json();
  EXPECT_EQ(alone["input"], "2\n314159 271828\n");
  EXPECT_EQ(stress(mistake, {"-j", "3"}).json()["trials"], alone["trials"]);
}

TEST_F(Search, HardenReachesTheGreatestNumberOfShortLines) {
  fs::remove_all(root() / "testdata/sum");
  fs::remove(root() / "generators/sum/recipes.txt");
  configure(R"({"groups": null})");
  write("testdata/sum/sample/1.in", "1\nab\n");
  write("solutions/sum/accepted/add.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }");
  write("generators/sum/validator.cpp", R"(#include "validator.h"
    int main(int argc, char** argv) {
      judge::Validator in(argc, argv);
      auto n = in.integer("n", 1, 5000);
      for (in.newline(); n > 0; --n, in.newline()) in.word("name", 1, 12, "abc");
      return in.finish();
    })");
  EXPECT_THAT(judge({"harden", "--json"}).out, HasSubstr("n = 5000"));
}

TEST_F(Search, SeesWhatAProgramLeavesInItsStreamAtExit) {
  const auto streaming = [](const std::string& mistake) {
    return R"(#include <iostream>
      int main() {
        std::ios::sync_with_stdio(false);
        long long n, a, sum = 0;
        for (std::cin >> n; std::cin >> a;) sum += a;
        std::cout << sum + ()" +
           mistake + R"() << '\n'; })";
  };
  fs::remove(root() / "solutions/sum/accepted/add.c");
  write("solutions/sum/accepted/add.cpp", streaming("0"));
  configure(R"({"reference": "accepted/add.cpp"})");
  write("mine.cpp", streaming("n == 1 && sum == 314159"));
  EXPECT_EQ(judge({"stress", "sum", "mine.cpp", "--json", "--seconds", "60"}).json()["input"],
            "1\n314159\n");
}

TEST_F(Search, ShrinksALargeInputToTheSizeThatMatters) {
  const Json found = stress("sum = (int)sum;").json();
  EXPECT_THAT(found["input"].get<std::string>(), testing::StartsWith("2148\n"));
}

TEST_F(Search, KeepsToAGroupAndToASize) {
  const std::string mistake = "sum += n > 10;";
  EXPECT_THAT(stress(mistake).json()["input"].get<std::string>(), testing::StartsWith("11\n"));
  EXPECT_EQ(stress(mistake, {"--group", "small", "--seconds", "1"}).status, 0);
  EXPECT_EQ(stress(mistake, {"--max-size", "20", "--seconds", "1"}).status, 0);
  EXPECT_THAT(stress(mistake, {"--group", "smal"}).err, HasSubstr("did you mean \"small\""));
  EXPECT_THAT(stress(mistake, {"--max-size", "1", "--seconds", "0.2"}).err,
              HasSubstr("no legal input"));
}

TEST_F(Search, TakesAnswersFromABruteForceWhoseTimeoutsEndNothing) {
  const std::string slow = "while (n > 20 && clock() < 5 * CLOCKS_PER_SEC) {}";
  write("solutions/sum/brute_force/slow.c", summing(slow));
  write("solutions/sum/accepted/add.c", summing("sum += a[0] == 4242;"));
  for (const Words& words :
       {Words{"solutions/sum/accepted/add.c", "--against", "solutions/sum/brute_force/slow.c"},
        Words{"solutions/sum/brute_force/slow.c"}}) {
    Words arguments{"stress", "sum", "--json", "--seconds", "200"};
    arguments.insert(arguments.end(), words.begin(), words.end());
    const Json found = judge(arguments).json();
    EXPECT_EQ(found["verdict"], "WA");
    EXPECT_EQ(found["input"], "1\n4242\n");
  }
  const Finished saving = judge({"stress", "sum", "solutions/sum/accepted/add.c", "--against",
                                 "solutions/sum/brute_force/slow.c", "--seconds", "200", "--save"});
  EXPECT_THAT(saving.err, HasSubstr("is not saved"));
  EXPECT_FALSE(has("testdata/sum/manual"));
}

TEST_F(Search, HardenAddsTestsThatStopSolutionsItNeverSaw) {
  write("solutions/sum/accepted/same.c", summing("sum += 0;"));
  const Finished hardened =
      judge({"harden", "--seconds", "16", "--max-tests", "18", "--save", "--json"});
  ASSERT_EQ(hardened.status, 0) << hardened;
  const Json tests = hardened.json()["problems"][0]["tests"];
  EXPECT_LE(tests.size(), 18);
  for (const Json& test : tests) {
    EXPECT_NE(test["reason"], "");
    EXPECT_EQ(test.contains("recipe"), test["bytes"] > 2048) << test;
  }
  EXPECT_THAT(read("generators/sum/recipes.txt"), HasSubstr(" @compose n=3000 a=arrays.greatest"));
  EXPECT_EQ(judge({"gen", "--check", "--force"}).status, 0);
  EXPECT_EQ(score("narrow.c", summing("sum = (int)sum;"))["score"], 30);
  EXPECT_EQ(score("lone.c", summing("sum += n == 1;"))["score"], 0);
}

TEST_F(Search, ASavedTestKeepsTheSpaceThatAProgramFailsOn) {
  edit("generators/sum/validator.cpp", R"(in.integers("a", n, 0, 1000000);)",
       R"(in.line("s", 1, n + 3, "12 ");)");
  write("testdata/sum/sample/1.ans", "3\n");
  const std::string counting = R"(#include <stdio.h>
    #include <string.h>
    char s[4000];
    int main(void) {
      if (!fgets(s, sizeof s, stdin) || !fgets(s, sizeof s, stdin)) return 9;
      int length = strlen(s) - 1;
      TRIM
      printf("%d\n", length);
    })";
  write("solutions/sum/accepted/add.c", replace_all(counting, "TRIM", ""));
  write("mine.c",
        replace_all(counting, "TRIM",
                    "while (length > 0 && s[length - 1] == ' ' && s[0] != ' ') --length;"));
  EXPECT_EQ(judge({"stress", "sum", "mine.c", "--save", "--seconds", "200"}).status, 1);
  EXPECT_EQ(judge({"score", "sum", "mine.c", "--json"}).json()["results"][0]["verdict"], "WA");
}

TEST_F(Search, GoesOnPastAGeneratorThatNeverEndsOnSmallerArguments) {
  write("generators/sum/endless.c", R"(#include <stdio.h>
    #include <stdlib.h>
    int main(int argc, char** argv) {
      for (volatile int size = atoi(argv[1]); size < 60;) {}
      puts("1\n5");
    })");
  write("generators/sum/recipes.txt", "one endless 60\n");
  configure(R"({"tool_time_limit_s": 3000})");
  EXPECT_EQ(stress("if (n == 7 && a[6] == 123457) sum = 0;").status, 1);
}

TEST_F(Search, HardenTakesEveryInputIfTheyFit) {
  edit("generators/sum/validator.cpp", "1, 3000", "1, 3");
  edit("generators/sum/validator.cpp", "0, 1000000", "0, 2");
  configure(R"({"groups": [{"name": "full", "points": 100}]})");
  const Json report = judge({"harden", "--seconds", "30", "--json"}).json();
  EXPECT_EQ(report["problems"][0]["tests"].size(), 3 + 9 + 27 - 1);  // One is the sample.
}

TEST_F(Search, HardenSaysSoIfItFindsOnlyOneAnswer) {
  write("solutions/sum/accepted/add.c", summing("sum = -1;"));
  write("testdata/sum/sample/1.ans", "-1\n");
  EXPECT_THAT(judge({"harden", "--seconds", "8", "--max-tests", "4"}).err,
              HasSubstr("every new input that was tried has the answer \"-1\""));
}

TEST_F(Search, HardenSavesNoRuleForWhatAnInputDoesNotRead) {
  edit("generators/sum/validator.cpp", "return in.finish();",
       R"(if (n < 50) in.integer("more", 0, 9), in.newline(); return in.finish();)");
  write("testdata/sum/sample/1.in", "2\n1 2\n0\n");
  const Finished hardened = judge({"harden", "--seconds", "12", "--max-tests", "6", "--save"});
  EXPECT_EQ(hardened.status, 0) << hardened;
  EXPECT_THAT(read("generators/sum/recipes.txt"),
              AllOf(HasSubstr("n=3000"), Not(HasSubstr("more="))));
}

TEST_F(Search, HardenSavesNothingWhileAcceptedSolutionsDisagree) {
  write("solutions/sum/accepted/other.c", summing("sum += n == 3;"));
  const Finished hardened = judge({"harden", "--save", "--seconds", "200"});
  EXPECT_EQ(hardened.status, 1) << hardened;
  EXPECT_THAT(hardened.out, HasSubstr("other.c fails on a legal input"));
  EXPECT_FALSE(has("testdata/sum/manual") || has("generators/sum/recipes.txt"));
}

TEST_F(Search, ARecipeIsComposedOrItsFaultNamed) {
  write("generators/sum/recipes.txt", "top @compose n=3 a=arrays.greatest\n");
  ASSERT_EQ(judge({"gen"}).status, 0);
  EXPECT_EQ(read("testdata/sum/generated/top.in"), "3\n1000000 1000000 1000000\n");
  ASSERT_EQ(judge({"export", "sum", "out", "--format", "cms", "--no-verify"}).status, 0);
  EXPECT_EQ(read("out/input/input1.txt"), read("testdata/sum/generated/top.in"));
  write("generators/sum/recipes.txt", "\ntop @compose m=3\n");
  EXPECT_THAT(judge({"gen"}).err,
              AllOf(HasSubstr("recipes.txt:2"), HasSubstr("\"m=3\" does not fill")));
  write("generators/sum/recipes.txt", "top @compose a=words.uniform\n");
  EXPECT_THAT(judge({"gen"}).err, HasSubstr("The validator reads: n, a"));
  write("generators/sum/recipes.txt", "top @compose a=arrays.greatest n=5\n");
  EXPECT_THAT(judge({"gen"}).err, HasSubstr("\"a=arrays.greatest\" does not fill"));
}

TEST_F(Search, ATestlibValidatorGivesGroupsBoundsAndInputs) {
  use_testlib();
  write("generators/sum/recipes.txt", "top @compose n=11 a=arrays.greatest\n");
  EXPECT_EQ(score("long.c", summing("sum += n > 10;"))["score"], 30);
  EXPECT_THAT(judge({"verify"}).out, HasSubstr("has n = 3000; the nearest is 11"));
  EXPECT_EQ(stress("sum += a[0] > 6;").json()["input"], "1\n8\n");
  write("testdata/sum/manual/seven.in", "1\n7\n");
  EXPECT_THAT(judge({"gen"}).err, HasSubstr("the first may not be 7"));
}

TEST_F(Search, ATestlibValidatorMayBePastedInAssertAndNameNothing) {
  write("generators/sum/validator.cpp", source_file("judge/tests/stand_in/testlib.h") + R"(
    #include <cassert>
    int main() {
      const int n = inf.readInt(1, 3000, "n");
      inf.readEoln();
      // A comment.
      assert(inf.readInts(n, 0, 9, "")[0] > 0);
      inf.readEoln();
    })");
  configure(R"({"validator": {"program": "validator.cpp", "protocol": "testlib"}})");
  write("generators/sum/recipes.txt", "top @compose n=2 read2=arrays.greatest\n");
  const Finished generated = judge({"gen"});
  ASSERT_EQ(generated.status, 0) << generated;
  EXPECT_EQ(read("testdata/sum/generated/top.in"), "2\n9 9\n");
}

TEST_F(Search, ATestlibValidatorThatTheAdapterDoesNotFitStillValidates) {
  use_testlib("inf.onlyInThisVersion();");
  write("testdata/sum/manual/seven.in", "1\n7\n");
  EXPECT_THAT(judge({"gen"}).err, HasSubstr("the first may not be 7"));
}

}  // namespace
}  // namespace judge
