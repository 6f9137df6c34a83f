#include "judge/search/harden/reasons.h"

#include "judge/base/text.h"
#include "judge/problem/compose/testing.h"

namespace judge {
namespace {

// The reason of a test that was chosen for its last rule.
std::string reason_of(Format format, const std::string& recipe, bool is_enlarged = false) {
  const InputPlan plan = parse_plan(words_of(recipe));
  const InputSchema schema = infer_schema(composer_of(format));
  const Trait shape{.key = "",
                    .weight = 1,
                    .description = join(plan.rules.back().names, ","),
                    .subject = Trait::Subject::rule};
  const Trait answer{
      .key = "", .weight = 1, .description = "-1", .subject = Trait::Subject::answer};
  return reason_for(
      {shape, answer},
      {schema, plan.rules, compose_input(plan, composer_of(format)).value(), {"0"}, is_enlarged});
}

TEST(Reasons, TellAShapeAndItsOrder) {
  EXPECT_EQ(reason_of(rising_cases, "n=9 a=arrays.uniform,order:sorted"), "a: random, sorted");
}

TEST(Reasons, GiveOneNumberNoShape) {
  const Format lone = [](Validator& in) { in.integer("k", 7, 7); };
  EXPECT_EQ(reason_of(lone, "k=arrays.periodic"), "k = 7");
}

TEST(Reasons, GiveCommandsNoGridAndAShortWordNoHash) {
  const Format commands = [](Validator& in) {
    for (int i = 0; i < 9; ++i) {
      in.one_of("op", {"add", "count"});
      in.newline();
    }
    in.word("s", 12, 12, "ab");
  };
  EXPECT_EQ(reason_of(commands, "op=grids.divided").find("grid"), std::string::npos);
  EXPECT_EQ(reason_of(commands, "s=words.thue_morse").find("hashes"), std::string::npos);
}

TEST(Reasons, LeaveOutAShapeThatItsOrderUndid) {
  EXPECT_EQ(reason_of(rising_cases, "n=9 a=arrays.periodic,order:sorted").find("periodic"),
            std::string::npos);
  EXPECT_EQ(reason_of(rising_cases, "n=9 a=arrays.least,order:increasing"), "a: increasing");
}

TEST(Reasons, CallNothingUniformThatIsInOrder) {
  const InputPlan plan = parse_plan(words_of("n=9 a=arrays.uniform,order:increasing"));
  const InputDraft draft = compose_input(plan, composer_of(rising_cases)).value();
  EXPECT_EQ(reason_for({{plain_trait, 1, "uniformly random"}}, {{}, plan.rules, draft, {}}),
            "a: increasing");
}

TEST(Reasons, NameNoDivisorThatEveryNumberIsNear) {
  const Format divided = [](Validator& in) {
    in.integer("k", 1, 50);
    in.newline();
    in.integers("a", 9, 1, 1'000'000);
  };
  EXPECT_EQ(reason_of(divided, "k=arrays.greatest a=derived.multiples,of:k"),
            "a: at or next to a multiple of k");
  EXPECT_EQ(reason_of(divided, "k=arrays.least a=derived.multiples,of:k"), "a new mix of values");
}

TEST(Reasons, TellNoShapeThatTheBoundsUndid) {
  const Format high = [](Validator& in) {
    in.integer("k", 900, 999);
    in.newline();
    in.integers("a", 30, 100, 1000);
  };
  EXPECT_EQ(reason_of(high, "k=arrays.greatest a=derived.gaps,of:k"), "a new mix of values");
  EXPECT_EQ(reason_of(high, "a=arrays.tiny"), "a new mix of values");
}

TEST(Reasons, TellATreeFromAGraphAndGiveTheTrueSizes) {
  EXPECT_EQ(reason_of(connected_edges, "n=9 m=8 u,v=trees.path"), "u, v: a path");
  EXPECT_EQ(reason_of(connected_edges, "n=999 m=999 u,v=trees.path", true),
            "u, v: a path with more edges; n = 300, m = 600");
}

}  // namespace
}  // namespace judge
