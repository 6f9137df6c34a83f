#include "judge/search/inputs/feature_cover.h"

#include "generators/values.h"
#include "judge/problem/compose/testing.h"
#include "judge/search/inputs/draft_edits.h"
#include "judge/search/inputs/drafts.h"

namespace judge {
namespace {

void two_numbers(Validator& in) {
  const auto a = in.integer("a", 1, 1'000'000'000);
  in.space();
  in.require(in.integer("b", 1, 1'000'000'000) != a, "they differ");
  in.newline();
}

InputDraft drafted(Format format, const std::string& text) {
  const std::shared_ptr<const InputDraft> draft = draft_of(text, composer_of(format));
  return draft ? *draft : InputDraft{};
}

std::vector<std::string> texts_of(const std::vector<InputDraft>& drafts) {
  std::vector<std::string> texts;
  std::ranges::transform(drafts, std::back_inserter(texts), &InputDraft::text);
  return texts;
}

TEST(Keywords, AreTheLiteralsAndTheLettersThatOneStatementComparesWith) {
  const Keywords found = keywords_of(R"(#include "own.h"
      if (s[i] == 'a' && s[i + 1] == 'n') printf("%d\nNO", 90LL * 1e9);  // "not" 7)",
                                     Syntax::c_like);
  EXPECT_THAT(found.words, ElementsAre("NO", "a", "an", "n"));
  EXPECT_THAT(found.numbers, ElementsAre(1, 90, 1'000'000'000));
}

TEST(Keywords, TellKindsOfAnswerFromWordsOfTheInput) {
  EXPECT_THAT(kinds_of_answer("NO abba inf -1 3e9", {{"3e9", "NO"}}),
              ElementsAre("-1", "NO", "a number beyond 2^31", "a word"));
}

TEST(Keywords, ALongAnswerHasNoKindOfAWordCutInTwo) {
  std::string answer;
  while (answer.size() < 400) answer += "1234 ";
  EXPECT_THAT(kinds_of_answer(answer, {}), ElementsAre("a number beyond 100"));
}

TEST(Drafts, AreFoundAgainFromTheirText) {
  const std::string text = "abab ba 1.25 3\nflip 2 4\nundo\nflip 1 1\n";
  EXPECT_EQ(drafted(string_queries, text).text(), text);
  EXPECT_EQ(draft_of("2 x\n", composer_of(two_numbers)), nullptr);
}

TEST(Drafts, AreAllListedWhereBoundsDependOnEachOther) {
  const Format format = [](Validator& in) {
    const auto n = in.integer("n", 0, 2);
    in.space();
    in.require(in.word("s", n, 2, "ab") != "bb", "not bb");
    in.space();
    in.integer("k", -1, std::min<std::int64_t>(n - 2, 0) < 0 ? -1 : 0);
  };
  EXPECT_THAT(texts_of(every_draft(composer_of(format), {{"n", {1, 2}}}, 100)),
              ElementsAre("1 a -1", "1 b -1", "1 aa -1", "1 ba -1", "1 ab -1", "2 aa -1", "2 aa 0",
                          "2 ba -1", "2 ba 0", "2 ab -1", "2 ab 0"));
  EXPECT_THAT(every_draft(composer_of(two_numbers), {}, 100), testing::IsEmpty());
}

TEST(DraftEdits, SolveForATieFromTwoRuns) {
  // The program compares 7 a with 3 b + 1.
  const InputDraft before = drafted(two_numbers, "100 864197523\n");
  const InputDraft after = drafted(two_numbers, "105 864197523\n");
  const std::array<Operands, 1> was{{{700, 2'592'592'570}}};
  const std::array<Operands, 1> is{{{735, 2'592'592'570}}};
  Random random(1);
  EXPECT_THAT(texts_of(at_ties({before, was}, {after, is}, random)),
              ElementsAre("370370367 864197523\n", testing::MatchesRegex("37037036[68] .*")));
}

TEST(DraftEdits, PutAKeywordAtTheEndsTwiceAndNearly) {
  const Format format = [](Validator& in) { in.word("s", 1, 30, lowercase); };
  const InputSchema schema = infer_schema(composer_of(format));
  Random random(1);
  std::vector<InputDraft> drafts(2000, drafted(format, "xxxx"));
  for (InputDraft& draft : drafts) edit(draft, schema, {{"NO", "and"}}, {}, random);
  EXPECT_THAT(texts_of(drafts), testing::IsSupersetOf({"andxxxx", "xxxxand", "andand", "xxxxan"}));
}

TEST(FeatureCover, PrefersANewMixOfFeaturesThatAreEachCovered) {
  std::vector<std::vector<InputFeature>> inputs;
  for (const auto& [a, b] : Pairs{{1, 3}, {2, 4}, {1, 3}, {1, 4}})
    inputs.push_back({InputFeature(InputFeature::value, a), InputFeature(InputFeature::value, b)});
  FeatureCover cover({inputs.begin(), inputs.end()});
  cover.count(inputs[0]);
  cover.count(inputs[1]);
  EXPECT_GT(cover.worth_of(3), cover.worth_of(2));
}

}  // namespace
}  // namespace judge
