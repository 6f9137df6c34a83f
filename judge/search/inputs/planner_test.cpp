#include "judge/search/inputs/planner.h"

#include <set>

#include "judge/base/text.h"
#include "judge/problem/compose/testing.h"
#include "judge/search/inputs/draft_edits.h"
#include "judge/search/inputs/edits.h"

namespace judge {
namespace {

const Role& role_named(const InputSchema& schema, const std::string& name) {
  return *std::ranges::find(schema, name, [](const Role& role) { return role.field.name; });
}

// An illegal one ends the test program with the validator's complaint.
void expect_legal(Format format, const std::string& input) {
  Validator in(0, nullptr, input);
  format(in);
  EXPECT_EQ(in.finish(), 42);
}

std::vector<std::string> legal_inputs(Format format, std::int64_t size, int tries,
                                      const Conditions& conditions = {}) {
  const Compose compose = composer_of(format);
  const InputSchema schema = infer_schema(compose);
  Planner planner(schema, Scale::small);
  Random random(1);
  std::vector<std::string> inputs;
  for (int i = 0; i < tries; ++i) {
    const Blueprint blueprint = planner.draw(random);
    const InputDraft draft =
        compose_input({blueprint.rules(size, conditions)}, compose).value_or(InputDraft{});
    const bool is_legal = !compose(draft.wishes())->breaks_rule;
    planner.learn(blueprint, is_legal);
    if (is_legal) expect_legal(format, inputs.emplace_back(draft.text()));
  }
  return inputs;
}

TEST(InputSchema, TellsSizesFromValues) {
  const InputSchema cases = infer_schema(composer_of(rising_cases));
  EXPECT_TRUE(role_named(cases, "t").counts_cases);
  EXPECT_EQ(role_named(cases, "n").use, Role::Use::size);
  EXPECT_TRUE(role_named(cases, "a").is_list && !role_named(cases, "a").steers);

  // The number of vertices bounds nothing in the least input, which has no edge.
  const InputSchema graph = infer_schema(composer_of(connected_edges));
  EXPECT_EQ(role_named(graph, "n").use, Role::Use::size);
  EXPECT_FALSE(role_named(graph, "n").counts_cases);
  const Role& from = role_named(graph, "u");
  EXPECT_TRUE(from.is_index && from.partner == "v" && from.weight == "w");

  const InputSchema queries = infer_schema(composer_of(string_queries));
  EXPECT_EQ(role_named(queries, "verb").use, Role::Use::selector);
  EXPECT_EQ(role_named(queries, "l").partner, "r");
}

TEST(Planner, ReachesBothBoundsInSmallInputs) {
  const std::vector<std::string> inputs = legal_inputs(rising_cases, 4, 200);
  EXPECT_THAT(inputs, testing::Contains(HasSubstr("-9223372036854775808")));
  EXPECT_THAT(inputs, testing::Contains(HasSubstr(" 9223372036854775807")));
}

TEST(Planner, LearnsRulesThatChanceWouldBreak) {
  EXPECT_THAT(legal_inputs(rising_cases, 60, 100),
              testing::Contains(testing::StartsWith("1\n60\n")));
  EXPECT_THAT(legal_inputs(connected_edges, 100, 400),
              testing::Contains(testing::ContainsRegex("^100 [13]00\n")));
}

TEST(Planner, ShowsAHubAtFullSizeWithEnoughEdges) {
  const InputSchema schema = infer_schema(composer_of(connected_edges));
  Random random(1);
  std::vector<std::string> recipes;
  for (const Blueprint& blueprint : Planner(schema, Scale::large).showpieces(random))
    recipes.push_back(join(words_of(InputPlan{blueprint.rules(300, {})}), " "));
  EXPECT_THAT(recipes, testing::Contains(
                           testing::MatchesRegex("n=300 m=900 u,v,w=networks.hub,seed:[0-9]*")));
}

TEST(Planner, KeepsToAGroupsConditionsAndRepeats) {
  const Conditions when{{"q", {2, 2}}};
  const std::vector<std::string> inputs = legal_inputs(string_queries, 6, 60, when);
  EXPECT_EQ(inputs.size(), 60);
  EXPECT_THAT(inputs, testing::Each(HasSubstr(" 2\n")));
  EXPECT_THAT(inputs, testing::Contains(testing::ContainsRegex("flip 2 [3-6]\n")));
  EXPECT_EQ(inputs, legal_inputs(string_queries, 6, 60, when));
}

TEST(DraftEdits, KeepAnInputLegalAndUseWhatWasCompared) {
  const Compose compose = composer_of(string_queries);
  const InputSchema schema = infer_schema(compose);
  InputDraft draft = *compose("@s\n=abab\n@q\n=3\n@verb\n=flip\n");
  const std::vector<Operands> compared{{777, 777}};
  Random random(1);
  std::vector<std::string> inputs;
  for (int i = 0; i < 600; ++i) {
    if (edit(draft, schema, {}, compared, random)) draft = *compose(draft.wishes());
    expect_legal(string_queries, inputs.emplace_back(draft.text()));
  }
  EXPECT_THAT(inputs, testing::Contains(HasSubstr(" 7.77 ")));
}

TEST(Edits, ScaleDownNumbersAndFreeAFixedSeed) {
  std::set<std::string> sizes;
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const std::vector<std::string> arguments =
        scaled_down({"n=1000", "shape=star", "seed=4"}, random);
    EXPECT_THAT(arguments, ElementsAre(testing::MatchesRegex("n=(1000|[0-9][0-9]?)"), "shape=star",
                                       "seed={seed}"));
    sizes.insert(arguments.front());
  }
  EXPECT_GT(sizes.size(), 3);
}

}  // namespace
}  // namespace judge
