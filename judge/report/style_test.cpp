#include "judge/report/style.h"

#include <sstream>

#include "judge/tests/support/support.h"

namespace judge {
namespace {

TEST(Style, OnlyOurOwnEscapeCodesReachTheTerminal) {
  std::ostringstream out;
  EXPECT_EQ(paint({out, true}, Tone::good, "a\x1b"), "\x1b[32ma\\x1b\x1b[0m");
  EXPECT_EQ(paint({out, false}, Tone::good, "a\x1b"), "a\\x1b");
}

TEST(Style, ALongNameLosesItsMiddle) {
  EXPECT_EQ(shortened_to("ann/a.cpp", 9), "ann/a.cpp");
  EXPECT_EQ(shortened_to("ann_submission_file/a.cpp", 11), "ann_s…a.cpp");
  EXPECT_EQ(shortened_to("一二三四五六", 8), "一二…六");
}

TEST(Style, ProseWrapsBetweenWordsAndLosesNone) {
  EXPECT_EQ(wrapped("one two 日本 three\n\nunbreakable word", 7),
            "one two\n日本\nthree\n\nunbreakable word");
}

TEST(Style, AnExcerptsLinesStandUnderEachOther) {
  std::ostringstream out;
  Terminal terminal{out};
  write_excerpt(terminal, "input", "1\n2\r\n");
  write_excerpt(terminal, "actual", "");
  EXPECT_EQ(out.str(), "  input     1\n            2\\x0d\n  actual    (empty)\n");
}

}  // namespace
}  // namespace judge
