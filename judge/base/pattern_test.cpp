#include "judge/base/pattern.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

TEST(Pattern, GivesGroupsAndThePlace) {
  const Match match = find_match(R"(^ (x)? (\p{L}+) $)", "1\né\n").value_or(Match{});
  EXPECT_THAT(match.groups, ElementsAre("é", "", "é"));
  EXPECT_EQ(match.start, 2);
  EXPECT_EQ(match.line, 1);
  EXPECT_FALSE(find_match("a", ""));
}

TEST(Pattern, NoRuleLooksIntoWhatAnotherHasTaken) {
  EXPECT_EQ(rewritten("a 'a' aa", {{"'.*?'", unchanged}, {"a", replaced_by("ba")}}), "ba 'a' baba");
}

TEST(Pattern, ARuleThatDeclinesLeavesTheTextToTheNext) {
  std::vector<std::size_t> lines;
  const auto note = [&](const Match& match) {
    lines.push_back(match.line);
    return std::nullopt;
  };
  EXPECT_EQ(rewritten("é\n\né", {{"^", note}, {"é", replaced_by("e")}}), "e\n\ne");
  EXPECT_THAT(lines, ElementsAre(0, 1, 2));
}

TEST(Pattern, RefusesWhatItCannotMatch) {
  EXPECT_THAT(error_from([] { find_match("a", "\xE9"); }), HasSubstr("not UTF-8"));
  EXPECT_THAT(error_from([] { find_match(R"((\{ (?1)? \}))", std::string(2'000'000, '{') + "}"); }),
              HasSubstr("nested too deeply"));
}

}  // namespace
}  // namespace judge
