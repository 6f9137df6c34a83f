#include <fmt/format.h>

#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

// The problem's input becomes n, and then n numbers. Its validator is not written with our header.
class OthersValidators : public ProjectTest {
 protected:
  OthersValidators() {
    fs::remove_all(root() / "generators");
    fs::remove_all(root() / "testdata/sum/manual");
    write("testdata/sum/sample/1.in", "2\n1 2\n");
    write("solutions/sum/accepted/add.c", adding(""));
    configure(R"({"groups": [{"name": "full", "points": 100}]})");
  }

  static std::string stand_in(const std::string& name) {
    return read_file(fs::path(JUDGE_SOURCE_DIR) / "judge/tests/stand_in" / name);
  }

  static std::string adding(const std::string& mistake) {
    return R"(#include <stdio.h>
      int main(void) {
        long long n, a, sum = 0;
        if (scanf("%lld", &n) != 1) return 9;
        for (int i = 0; i < n && scanf("%lld", &a) == 1; ++i) sum += a;
      )" + mistake +
           R"(printf("%lld\n", sum); })";
  }

  std::string composed(const std::string& recipe) const {
    write("generators/sum/recipes.txt", "made @compose " + recipe + "\n");
    const Finished generated = judge({"gen", "--update"});
    EXPECT_EQ(generated.status, 0) << generated;
    return read("testdata/sum/generated/made.in");
  }

  Json hardened(const Words& options = {}) const {
    Words arguments{"harden", "--json", "--seconds", "6", "--max-tests", "8"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    const Finished finished = judge(arguments);
    EXPECT_EQ(finished.status, 0) << finished;
    return finished.json()["problems"][0];
  }

  static int greatest_count(const Json& hardening) {
    int most = 0;
    for (const Json& test : hardening["tests"])
      most = std::max(most, std::stoi(test.value("input", "0")));
    return most;
  }

  void add_three_tests() const {
    for (const int count : {3, 40, 1001}) {
      std::vector<int> numbers(count);
      for (int i = 0; i < count; ++i) numbers[i] = 100 + i * 7919 % 401;
      write(fmt::format("testdata/sum/manual/{}.in", count),
            fmt::format("{}\n{}\n", count, fmt::join(numbers, " ")));
    }
  }

  static constexpr const char* kodsport_run = R"(
    void run() {
      int n = Int(1, 3000); Endl();
      auto a = IO::SpacedInts(n, 0, 99);
      assert(a[0] != 7);
      if (a[0] == 0) die_line("starts with 0");
    })";
};

TEST_F(OthersValidators, KodsportsReadsAreNamedAfterTheirVariables) {
  write("generators/sum/validator.h", stand_in("kodsport.h"));
  write("generators/sum/validator.cpp", std::string("#include \"validator.h\"") + kodsport_run);
  EXPECT_EQ(composed("n=3 a=arrays.greatest"), "3\n99 99 99\n");
  EXPECT_THAT(judge({"verify"}).out, HasSubstr("has n = 3000; the nearest is 3"));
}

TEST_F(OthersValidators, AFailedAssertionInAPastedKodsportValidatorRejectsTheInput) {
  write("generators/sum/validator.cpp", stand_in("kodsport.h") + kodsport_run);
  write("seven.in", "1\n7\n");
  const Finished validated = judge({"validate", "sum", "seven.in"});
  EXPECT_EQ(validated.status, 1) << validated;
  EXPECT_THAT(validated.out, HasSubstr("failed the check \"a[0] != 7\""));
}

TEST_F(OthersValidators, AValidatorsOwnFunctionIsNotTakenForKodsports) {
  write("generators/sum/validator.cpp", stand_in("kodsport.h") + R"(
    void run() {
      auto Line = [] { assert(IO::Line().size() <= 5); };
      Line();
    })");
  write("long.in", "1000 1000\n");
  EXPECT_NE(judge({"validate", "sum", "long.in"}).status, 0);
}

TEST_F(OthersValidators, BapctoolsHeaderComposesAndStillChecksItsTags) {
  write("generators/sum/validation.h", stand_in("bapctools.h"));
  write("generators/sum/validator.cpp", R"(#include "validation.h"
    int main(int argc, char** argv) {
      InputValidator v(argc, argv);
      const int n = v.read_integer("n", 1, 3000);
      v.newline();
      if (v.read_integers("a", n, 0, 99, Unique, Newline)[0] == 0) v.WA("starts with 0");
    })");
  write("testdata/sum/sample/1.in", "2\n1\n2\n");
  EXPECT_EQ(composed("n=2 a=arrays.spread,order:reversed"), "2\n99\n0\n");
  EXPECT_THAT(judge({"verify"}).out, HasSubstr("has n = 3000; the nearest is 2"));
  write("testdata/sum/manual/twice.in", "2\n5\n5\n");
  EXPECT_THAT(judge({"gen"}).err, HasSubstr("a has a repeat"));
}

TEST_F(OthersValidators, TestlibsListsAndUnsignedNumbersAreComposed) {
  write("generators/testlib.h", stand_in("testlib.h"));
  write("generators/sum/validator.cpp", R"(#include "testlib.h"
    int main() {
      const int n = inf.readUnsignedLong(1, -1ULL, "n");
      inf.readEoln();
      inf.readIntegers(n, 0, 9, "a");
      inf.readEoln();
      if (n > 2) inf.readTokens(2, "[x]{3,3}", "s"), inf.readEoln();
    })");
  EXPECT_EQ(composed("n=3 a=arrays.greatest"), "3\n9 9 9\nxxx xxx\n");
  EXPECT_THAT(judge({"verify"}).out, HasSubstr("has n = 18446744073709551615"));
}

TEST_F(OthersValidators, OneSampleAndAnyValidatorGiveTestsOfFullSize) {
  write("generators/sum/validator.c", R"(#include <stdio.h>
    int main(void) {
      long long n, a;
      if (scanf("%lld", &n) != 1 || n < 1 || n > 3000) return 43;
      while (n-- > 0) if (scanf("%lld", &a) != 1 || a < 0 || a > 1000000) return 43;
      return scanf("%lld", &a) == EOF ? 42 : 43;
    })");
  const Json hardening = hardened({"--save"});
  EXPECT_EQ(greatest_count(hardening), 3000);
  EXPECT_FALSE(hardening.contains("legality_unchecked"));
  EXPECT_EQ(judge({"gen", "--check", "--force"}).status, 0);
  EXPECT_EQ(score("narrow.c", adding("sum = (int)sum;"))["score"], 0);
}

TEST_F(OthersValidators, ALaxValidatorLetsNoInputLeaveTheLayout) {
  write("generators/sum/validator.py", R"(import sys
n, *a = map(int, sys.stdin.read().split())
sys.exit(42 if 1 <= n <= min(50, len(a)) and all(0 <= x < 100 for x in a) else 43)
)");
  write("all.c", adding(R"(while (scanf("%lld", &a) == 1) sum += a + 1;)"));
  const Finished stressed = judge({"stress", "sum", "all.c", "--seconds", "6"});
  EXPECT_EQ(stressed.status, 0) << stressed;
}

TEST_F(OthersValidators, ACountIsFoundThoughItsValueIsAlsoALinesWidth) {
  write("testdata/sum/sample/1.in", "4 2\n1 90 3 50\n1 2\n2 4\n");
  write("testdata/sum/sample/1.ans", "96\n");
  write("generators/sum/validator.c", R"(#include <stdio.h>
    static int number(int high, char after) {
      int value;
      char end;
      return scanf("%d%c", &value, &end) == 2 && end == after && value > 0 && value <= high ? value : 0;
    }
    int main(void) {
      const int n = number(30, ' '), q = number(30, '\n');
      int is_legal = n > 0 && q > 0;
      for (int i = 0; i < n; ++i) is_legal &= number(99, i + 1 < n ? ' ' : '\n') > 0;
      for (int i = 0; i < q; ++i) is_legal &= number(n, ' ') > 0 && number(n, '\n') > 0;
      return is_legal && getchar() == EOF ? 42 : 43;
    })");
  write("mine.c", adding(R"(int lines = 0;
    for (int c; (c = getchar()) != EOF;) lines += c == '\n';
    sum += lines > 9;)"));
  const Finished stressed = judge({"stress", "sum", "mine.c", "--seconds", "20"});
  EXPECT_EQ(stressed.status, 1) << stressed;
}

TEST_F(OthersValidators, WithoutOneHardenKeepsToTheTestsRangesAndSaysSo) {
  add_three_tests();
  const Json hardening = hardened();
  EXPECT_EQ(greatest_count(hardening), 1001);
  EXPECT_EQ(hardening["legality_unchecked"], true);
  EXPECT_EQ(list_folder(root() / "testdata/sum/manual").size(), 3);
}

TEST_F(OthersValidators, WithoutOneACounterexampleIsMarkedAsUnchecked) {
  add_three_tests();
  write("mine.c", adding("sum += n == 7;"));
  const Finished found = judge({"stress", "sum", "mine.c", "--json", "--seconds", "200"});
  EXPECT_THAT(found.err, HasSubstr("legality of new inputs is unchecked"));
  EXPECT_THAT(found.json()["input"].get<std::string>(), testing::StartsWith("7\n"));
  EXPECT_EQ(found.json()["legality_unchecked"], true);
}

TEST_F(OthersValidators, WithoutOneASingleTestIsTooLittleToLearnFrom) {
  const Finished refused = judge({"harden"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("too few or too irregular"));
}

}  // namespace
}  // namespace judge
