#include "judge/search/inputs/learned_format.h"

#include <numeric>
#include <sstream>

#include "judge/base/text.h"
#include "judge/search/inputs/probing.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

using testing::FieldsAre;

class Learning : public testing::Test {
 protected:
  LearnedFormat learn(const std::vector<std::string>& tests) {
    std::ranges::transform(tests, std::back_inserter(examples), tidy_grid_of);
    return {infer_layout(examples).value(), examples};
  }

  static std::string composed(const LearnedFormat& format, const std::string& recipe) {
    const auto compose = [&](const std::string& wishes) { return format.compose(wishes); };
    return compose_input(parse_plan(words_of(recipe)), compose).value_or(InputDraft{}).text();
  }

  static bool is_in_range(const LearnedFormat& format, const std::string& text) {
    return format.read(grid_of(text)).value().is_in_range;
  }

  std::vector<TokenGrid> examples;
};

TEST_F(Learning, KeepsToTheRangesOfTestsSavedWithAnyWhiteSpace) {
  const LearnedFormat format = learn({"1\r\n50 \r\n\r\n", "4\n-7  20 30 90"});
  EXPECT_EQ(composed(format, "count1=99 list1=arrays.greatest"), "4\n90 90 90 90\n");
  EXPECT_TRUE(is_in_range(format, "2\n-7 0\n"));
  EXPECT_FALSE(is_in_range(format, "2\n-8 0\n"));
  EXPECT_FALSE(format.read(grid_of("2\n0\n")));
}

TEST_F(Learning, BoundsVerticesByTheirNumber) {
  const LearnedFormat format = learn({"3\n0 1\n2 1\n", "5\n0 4\n4 1\n2 3\n3 0\n"});
  EXPECT_EQ(composed(format, "count1=4 column1,column2=trees.path"), "4\n0 1\n1 2\n2 3\n");
  EXPECT_FALSE(is_in_range(format, "3\n0 1\n1 3\n"));
}

TEST_F(Learning, TellsKindsOfLinesApart) {
  const LearnedFormat format = learn({"2\npush 7\npop\n", "3\npop\npush 10\npush 90\n"});
  EXPECT_EQ(composed(format, "count1=2 kind1=arrays.spread column1=arrays.greatest"),
            "2\npop\npush 90\n");
}

TEST_F(Learning, KeepsGridsAndDecimals) {
  const LearnedFormat format = learn({"1 2\n.#\n0.50\n", "2 5\n.....\n#...#\n2.25\n"});
  EXPECT_EQ(composed(format, "count1=2 count2=3 number1=arrays.least"), "2 3\n###\n###\n0.50\n");
}

TEST_F(Learning, AllowsNoMoreInAllCasesThanATestHas) {
  const LearnedFormat format = learn({"3\n1\n9\n1\n8\n1\n7\n", "1\n4\n9 8 7 8\n"});
  EXPECT_TRUE(is_in_range(format, "2\n2\n7 7\n2\n8 8\n"));
  EXPECT_FALSE(is_in_range(format, "2\n3\n7 7 7\n2\n8 8\n"));
}

TEST_F(Learning, FindsAValidatorsBoundsFromOneSample) {
  // A connected graph of up to 500 vertices and 900 edges, with weights from -5 to 1234.
  const IsLegal is_legal = [](const std::string& text) {
    std::istringstream in(text);
    std::int64_t n = 0;
    std::int64_t m = 0;
    if (!(in >> n >> m) || n < 2 || n > 500 || m > 900) return false;
    std::vector<std::int64_t> part(n + 1);
    std::iota(part.begin(), part.end(), 0);
    for (std::int64_t u = 0, v = 0, w = 0; in >> u >> v >> w;) {
      if (std::min(u, v) < 1 || std::max(u, v) > n || w < -5 || w > 1234) return false;
      std::ranges::replace(part, std::int64_t{part[u]}, std::int64_t{part[v]});
    }
    return std::count(part.begin() + 1, part.end(), part[1]) == n;
  };
  LearnedFormat format = learn({"5 6\n1 2 1\n2 3 2\n3 4 2\n5 4 1\n1 5 3\n2 5 1\n"});
  ASSERT_EQ(widen(format, examples, is_legal), 2);
  const auto range_of = [&](std::size_t field) { return format.fields().at(field).range; };
  EXPECT_THAT(range_of(0), FieldsAre(2, 500));
  EXPECT_THAT(range_of(1), FieldsAre(1, 900));
  EXPECT_THAT(range_of(4), FieldsAre(-5, 1234));
  EXPECT_FALSE(format.fields()[4].limit);
}

TEST_F(Learning, TakesNoLaxValidatorsWordForACount) {
  LearnedFormat format = learn({"2\n5 6\n", "3\n1 2 9\n"});
  widen(format, examples, [](const std::string& /*text*/) { return true; });
  EXPECT_EQ(format.fields()[0].range.high, 3);
}

TEST_F(Learning, TakesNoLaxValidatorsWordForAValue) {
  LearnedFormat format = learn({"30 70\n"});
  widen(format, examples, [](const std::string& /*text*/) { return true; });
  EXPECT_THAT(format.fields()[1].range, FieldsAre(70, 70));
  EXPECT_FALSE(format.read(grid_of("30 -1\n")).value().keeps_unchecked_bounds);
}

TEST_F(Learning, TakesTheEndOfItsTimeForNoBound) {
  LearnedFormat format = learn({"70\n", "100\n"});
  int answers = 12;
  widen(format, examples, [&](const std::string& text) {
    return --answers >= 0 && !text.starts_with('-') && text != "0\n";
  });
  EXPECT_EQ(format.fields()[0].range.high, 100);
}

TEST_F(Learning, AGuessedLimitLiftsNoUncheckedBound) {
  LearnedFormat format = learn({"2\n2 1\n", "3\n3 3 1\n", "9\n1 2 3 4 5 5 4 3 2\n"});
  LearnedField& list = format.fields().at(1);
  ASSERT_TRUE(list.limit);
  list.unchecked = list.range;
  EXPECT_EQ(composed(format, "count1=7 list1=arrays.greatest"), "7\n5 5 5 5 5 5 5\n");
}

}  // namespace
}  // namespace judge
