#include "judge/course/similarity.h"

#include <fmt/format.h>

#include <random>

#include "judge/tests/support/support.h"

namespace judge {
namespace {

const std::string original = R"(#include <stdio.h>
int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
long power(long base, int times) {
  long result = 1;
  while (times-- > 0) result = result * base % 1009;
  return result;
}
int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  printf("%ld\n", power(gcd(n, m), n + 2));
})";

const std::string disguised = R"(/* All my own work. */
long raise_to(long x, int k)
{
    long r = 1;
    while (k-- > 0) { r = r * x % 1009; }
    return r;
}
int common(int p, int q)
{
    return q == 0 ? p : common(q, p % q);
}
int main() { int u, v; scanf("%d %d", &u, &v); printf("%ld\n", raise_to(common(u, v), u + 2)); })";

// Statements that no other seed gives.
std::string unrelated(unsigned seed) {
  std::mt19937 random(seed);
  std::string text;
  for (int line = 0; line < 10; ++line)
    text += fmt::format("x[{}] = y + {};\n", random(), random());
  return text;
}

std::vector<SimilarPrograms> similar_among(const std::vector<std::string>& texts,
                                           const std::map<std::string, std::string>& starter = {}) {
  std::vector<Source> sources;
  sources.reserve(texts.size());
  std::vector<const Source*> programs;
  programs.reserve(texts.size());
  for (const std::string& text : texts)
    programs.push_back(&sources.emplace_back(Source{"", "c", {{"a.c", text}}, {"a.c"}}));
  return find_similar(programs, starter);
}

TEST(Similarity, SurvivesRenamingReformattingReorderingAndPadding) {
  const auto pairs =
      similar_among({unrelated(1), original, unrelated(2), disguised + "\n" + unrelated(3)});
  ASSERT_EQ(pairs.size(), 1U);
  EXPECT_THAT(pairs[0].programs, ElementsAre(1, 3));
  EXPECT_GT(pairs[0].similarity, 0.9);
  EXPECT_THAT(pairs[0].lines[1].at("a.c"),
              AllOf(testing::IsSupersetOf({4, 5, 10}), Not(testing::Contains(1)),
                    Not(testing::Contains(14))));
}

TEST(Similarity, DiscountsStarterCode) {
  const std::vector texts{original + original + "f(1, 2);", original + "g = 3;"};
  EXPECT_EQ(similar_among(texts).size(), 1U);
  EXPECT_THAT(similar_among(texts, {{"starter.c", original}}), IsEmpty());
}

TEST(Similarity, DiscountsWhatMostOfTheClassShares) {
  std::vector<std::string> texts;
  for (unsigned seed = 0; seed < 8; ++seed)
    texts.push_back(original + unrelated(seed).substr(0, 100));
  EXPECT_THAT(similar_among(texts), IsEmpty());
}

TEST(Similarity, SaysNothingOfTinyPrograms) {
  const std::string tiny =
      R"(int main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); })";
  EXPECT_THAT(similar_among({tiny, tiny, original}), IsEmpty());
}

TEST(Similarity, NamesEveryMemberOfALargeGroupWithoutListingEveryPair) {
  std::vector<std::string> texts;
  for (unsigned i = 0; i < 240; ++i) texts.push_back(i % 3 == 0 ? original : unrelated(i));
  const auto pairs = similar_among(texts);
  std::set<std::size_t> named;
  for (const SimilarPrograms& pair : pairs)
    named.insert(pair.programs.begin(), pair.programs.end());
  EXPECT_EQ(named.size(), 80U);
  EXPECT_LE(pairs.size(), 800U);
}

}  // namespace
}  // namespace judge
