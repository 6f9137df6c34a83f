#include "judge/search/mutate/mutations.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

using testing::IsSupersetOf;

std::vector<std::string> mutants_of(const std::string& source, Syntax syntax = Syntax::c_like) {
  std::vector<std::string> mutants;
  for (const Mutation& mutation : mutations_of(source, syntax))
    mutants.push_back(mutation.applied_to(source));
  return mutants;
}

TEST(Mutations, ChangeComparisonsAndLoopEnds) {
  EXPECT_THAT(mutants_of("for (; i < n;)"),
              ElementsAre("for (; i <= n;)", "for (; i > n;)", "for (; i + 1 < n;)"));
}

TEST(Mutations, SwapMinAndMax) {
  EXPECT_THAT(mutants_of("std::min(a, b)"), ElementsAre("std::max(a, b)"));
}

TEST(Mutations, NarrowTypes) {
  EXPECT_THAT(mutants_of("long long int a"), ElementsAre("int a"));
  EXPECT_THAT(mutants_of("long double a"), ElementsAre("float a"));
  EXPECT_THAT(mutants_of("vector<vector<int64_t>> a"), ElementsAre("vector<vector<int32_t>> a"));
}

TEST(Mutations, ChangeConstantsAndKeepTheirSuffixes) {
  EXPECT_THAT(mutants_of("1'000LL"), ElementsAre("1001LL", "999LL", "500LL", "1000"));
  EXPECT_THAT(mutants_of("1e-9"), ElementsAre("1.000000e-06", "5.000000e-10"));
}

TEST(Mutations, DropStatementsButNotDeclarations) {
  EXPECT_THAT(mutants_of("{ int a; std::sort(b, c); if (a) break; }"),
              ElementsAre("{ int a; ; if (a) break; }", "{ int a; std::sort(b, c); if (a) ; }"));
}

TEST(Mutations, LeaveCommentsStringsAndDirectivesAlone) {
  EXPECT_THAT(mutants_of("#define A 1 \\\n + 2\n// a < 1\n/* 3 */ \"4 \\\" 5\" '6' R\"x(\")7)x\""),
              IsEmpty());
  EXPECT_THAT(mutants_of("# a < 1\n'''2 ' 3'''\n", Syntax::python), IsEmpty());
}

TEST(Mutations, FitPython) {
  EXPECT_THAT(
      mutants_of("for i in range(n):\n  f(a,\n    b)\n", Syntax::python),
      ElementsAre("for i in range(n - 1):\n  f(a,\n    b)\n", "for i in range(n):\n  pass\n"));
  EXPECT_THAT(mutants_of("a // 2 or b", Syntax::python),
              IsSupersetOf({"a // 3 or b", "a // 2 and b"}));
}

TEST(Mutations, ShowAsTheChangedLine) {
  const std::string source = "a\n  b == c\nd";
  const ChangedLine line = changed_line(source, mutations_of(source, Syntax::c_like).at(0));
  EXPECT_EQ(line.number, 2);
  EXPECT_EQ(line.before, "b == c");
  EXPECT_EQ(line.after, "b != c");
}

}  // namespace
}  // namespace judge
