#include "judge/base/text.h"

#include "judge/base/hash.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

TEST(Printable, KeepsTextAndEscapesWhatATerminalWouldObey) {
  EXPECT_EQ(printable("Zoë 日本"), "Zoë 日本");
  EXPECT_EQ(printable("\x1b[2J\r\n"), "\\x1b[2J\\x0d\\x0a");
  EXPECT_EQ(printable("\xC2\x9B"), "\\xc2\\x9b");
  EXPECT_EQ(printable("a\xFF\xC3"), "a\\xff\\xc3");
  EXPECT_EQ(printable_lines("a\tb\n\a"), "a\tb\n\\x07");
}

TEST(Shortening, MarksTheCutAndSplitsNoCharacter) {
  EXPECT_EQ(head_of("1\n2\n", 2, 99), "1\n2");
  EXPECT_EQ(head_of("1\n2\n3\n", 2, 99), "1\n2\n…");
  EXPECT_EQ(head_of("aéé", 1, 4), "aé…");
  EXPECT_EQ(tail_of("1\n2\n3\n", 2, 99), "…\n2\n3");
  EXPECT_EQ(tail_of("ééa", 1, 4), "…éa");
}

TEST(ShellQuoting, LeavesOnlyPlainWordsBare) {
  EXPECT_EQ(shell_quoted("subs/a-1.cpp"), "subs/a-1.cpp");
  EXPECT_EQ(shell_quoted("it's $(x)"), R"('it'\''s $(x)')");
  EXPECT_EQ(shell_quoted(""), "''");
}

TEST(Globs, MatchAFolderOrTheExactNameToo) {
  EXPECT_TRUE(matches_glob("sample", "sample/1"));
  EXPECT_TRUE(matches_glob("*big*", "generated/big-2"));
  EXPECT_TRUE(matches_glob("manual/[x]", "manual/[x]"));
  EXPECT_FALSE(matches_glob("sample/1", "sample/10"));
}

TEST(Suggestions, OfferTheNearestOrElseAll) {
  EXPECT_EQ(suggestion("Ofice", {"expansion", "office"}), R"(did you mean "office"?)");
  EXPECT_EQ(near_choice("scroe", {"serve", "score"}), "score");
  EXPECT_EQ(suggestion("zzz", {"expansion", "office"}), "choose from expansion, office");
}

TEST(Hashes, AreSha256AndKeepPartsApart) {
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  const std::string long_text(200'000, 'x');
  EXPECT_EQ(sha256(memory_file(long_text)), sha256(long_text));
  EXPECT_NE(key_of({"ab", "c"}), key_of({"a", "bc"}));
}

}  // namespace
}  // namespace judge
