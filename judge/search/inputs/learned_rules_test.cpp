#include "judge/search/inputs/learned_rules.h"

#include <fmt/format.h>

#include "generators/random.h"
#include "judge/search/inputs/shrink.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

using InputMaker = std::function<std::string(Random&)>;

LearnedRules rules_from(const InputMaker& make) {
  Random random(1);
  std::vector<std::string> examples(40);
  for (std::string& example : examples) example = make(random);
  return LearnedRules(examples);
}

std::string list_of(std::int64_t count, const std::function<std::int64_t()>& next) {
  std::vector<std::int64_t> numbers(count);
  std::ranges::generate(numbers, next);
  return fmt::format("{}\n", fmt::join(numbers, " "));
}

TEST(LearnedRules, KeepCountsValuesAndOrder) {
  const LearnedRules rules = rules_from([](Random& random) {
    const std::int64_t count = random.integer(10, 20);
    std::int64_t last = 0;
    return fmt::format("{} {}\n", count, random.integer(1, count)) +
           list_of(count, [&] { return last += 2 * random.integer(1, 3); });
  });
  ASSERT_TRUE(rules.has_layout());
  EXPECT_TRUE(rules.accepts("10 2\n2 4 6 8 10 12 14 16 18 20\n"));
  EXPECT_FALSE(rules.accepts("10 2\n2 4 6 8 10 12 14 16 18\n"));
  EXPECT_FALSE(rules.accepts("10 11\n2 4 6 8 10 12 14 16 18 20\n"));
  EXPECT_FALSE(rules.accepts("10 2\n4 2 6 8 10 12 14 16 18 20\n"));
  EXPECT_FALSE(rules.accepts("10 2\n2 2 6 8 10 12 14 16 18 20\n"));
  EXPECT_FALSE(rules.accepts("10 2\n2 3 6 8 10 12 14 16 18 20\n"));
}

TEST(LearnedRules, KeepATreeATree) {
  const LearnedRules rules = rules_from([](Random& random) {
    std::string text = "12\n";
    for (int child = 2; child <= 12; ++child)
      text += fmt::format("{} {}\n", random.integer(1, child - 1), child);
    return text;
  });
  EXPECT_TRUE(rules.accepts("4\n1 2\n2 3\n2 4\n"));
  EXPECT_FALSE(rules.accepts("4\n1 2\n2 3\n2 5\n"));
  EXPECT_FALSE(rules.accepts("4\n1 2\n2 3\n1 3\n"));
}

TEST(LearnedRules, KeepBracketsBalanced) {
  const LearnedRules rules = rules_from([](Random& random) {
    std::string word;
    for (int i = 0; i < 8; ++i) word.insert(random.index(word.size() + 1), "()");
    return "16\n" + word + "\n";
  });
  EXPECT_TRUE(rules.accepts("4\n(())\n"));
  EXPECT_FALSE(rules.accepts("4\n())(\n"));
}

TEST(LearnedRules, LetCasesWithQueriesShrink) {
  const InputMaker make = [](Random& random) {
    std::string text = "3\n";
    for (int i = 0; i < 3; ++i) {
      const std::int64_t count = random.integer(20, 60);
      const std::int64_t queries = random.integer(12, 40);
      text += fmt::format("{} {}\n", count, queries) +
              list_of(count, [&] { return random.integer(1, 5); });
      for (int q = 0; q < queries; ++q)
        text += random.chance(0.5) ? "pop\n" : fmt::format("get {}\n", random.integer(1, count));
    }
    return text;
  };
  const LearnedRules rules = rules_from(make);
  EXPECT_TRUE(rules.accepts("1\n2 2\n5 1\npop\nget 2\n"));
  EXPECT_FALSE(rules.accepts("1\n2 2\n5 1\npop\nget 3\n"));
  EXPECT_FALSE(rules.accepts("1\n2 2\n5 1\npop\nget\n"));
  Random random(1);
  const auto still_fails = [&](const std::string& input) {
    return rules.accepts(input) && input.find("pop\npop") != std::string::npos;
  };
  EXPECT_EQ(shrink(make(random), {still_fails, [] { return true; }}), "1\n2 2\n1 1\npop\npop\n");
}

TEST(LearnedRules, AcceptNothingWithoutALayout) {
  const LearnedRules rules = rules_from([](Random& random) {
    return list_of(random.integer(2, 9), [&] { return random.integer(1, 9); });
  });
  EXPECT_FALSE(rules.has_layout());
  EXPECT_FALSE(rules.accepts("1 2\n"));
}

}  // namespace
}  // namespace judge
