#include "judge/run/toolchain/stub_censor.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

const Source with_stub{.name = "mine",
                       .language = "any",
                       .files = {{"mine", "int total() {\n  return x;\n}\n"},
                                 {"stub", "main() {\n\tcheck(total(), 4711);\n}\n"}},
                       .included = {"stub"}};

TEST(StubCensor, DropsEachCompilersQuoteAndKeepsItsComplaint) {
  const StubCensor censor(with_stub);
  for (const char* const quote :
       {"    2 |         check(total(), 4711);\n      |         ^~~~~\n",  // gcc and ghc
        "\tcheck(total(), 4711);\n\t      ^\n",                            // javac
        "2 | /   check(total(), 4711);\n2 +     check(totl(), 4711);\n"})  // rustc
    EXPECT_EQ(censor.of_complaint(std::string("stub:2: error\n") + quote + "1 error\n"),
              "stub:2: error\n1 error\n");
}

TEST(StubCensor, KeepsTheAuthorsOwnLinesAndOutput) {
  const std::string complaint = "mine:2: error\n    2 |   return x;\n      |          ^\n    3 | }";
  EXPECT_EQ(StubCensor(with_stub).of_complaint(complaint), complaint);
  EXPECT_EQ(StubCensor(with_stub).of_traceback("1 | 2\n  check(total(), 4711);\n  return x;\n"),
            "1 | 2\n  return x;\n");
}

TEST(StubCensor, HidesNothingFromTheProblemsSetter) {
  Source own = with_stub;
  own.is_trusted = true;
  EXPECT_EQ(StubCensor(own).of_complaint("check(total(), 4711);"), "check(total(), 4711);");
}

TEST(StubCensor, HidesExpressionsWithinASentenceButNoSignature) {
  Source source = with_stub;
  source.files["stub"] =
      "int total(int, int);\ntotal :: [Int] -> Int\nn = 100\nputStrLn (if total [1,2] == 4711 then "
      "\"KEY\" else x)";
  const StubCensor censor(source);
  EXPECT_EQ(censor.of_complaint("In the expression: total [1, 2] == 4711\nthe literal ‘4711’"),
            "In the expression: …\nthe literal ‘…’");
  EXPECT_EQ(censor.of_complaint("stub:2:44: cannot use \"KEY\" (untyped string constant)"),
            "stub:2:44: cannot use … (untyped string constant)");
  EXPECT_EQ(censor.of_complaint("stub:2: x (int constant 99)\nmine:1: y (int constant 98)"),
            "stub:2: x (int constant …)\nmine:1: y (int constant 98)");
  const std::string signature =
      "mine:100: undefined reference to `total(int, int)'\nExpected: [Int] -> Int\n";
  EXPECT_EQ(censor.of_complaint(signature), signature);
}

}  // namespace
}  // namespace judge
