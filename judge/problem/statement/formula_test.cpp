#include "judge/problem/statement/formula.h"

#include <random>

#include "judge/base/text.h"
#include "judge/problem/statement/values.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

Element formula_of(const std::string& tex) { return parse_formula(TexLexer().tokens_of(tex)); }

// Such as "msub(a i)". A row of one is that one.
std::string shape_of(const Element& element) {
  std::vector<std::string> parts;
  for (const Element& child : element.children) parts.push_back(shape_of(child));
  if (element.tag.empty()) return element.text;
  if (element.tag == "math" || (parts.size() == 1 && element.tag != "msqrt"))
    return join(parts, " ");
  return element.tag + "(" + join(parts, " ") + ")";
}

TEST(Formula, HasTheStructureThatTexGivesIt) {
  for (const auto& [tex, shape] : std::map<std::string, std::string>{
           {R"(1 \le a_i \le 10^{18})", "1 ≤ msub(a i) ≤ msup(10 18)"},
           {"x^23", "msup(x 2) 3"},
           {R"(\frac12 - {a \over b})", "mfrac(1 2) − mfrac(a b)"},
           {R"(\sum_{i}^n \log_2 f'')", "munderover(∑ i n) msub(log 2) msup(f ′′)"},
           {R"(\sqrt[3]{x} \sqrt y)", "mroot(x 3) msqrt(y)"},
           {R"(\mathbb{Z} \mathbf{v1} \mathcal O)", "ℤ mrow(𝐯 𝟏) 𝒪"},
           {R"(\left\lfloor x \right. \not\in)", "mrow(⌊ x) ∉"},
           {R"(\begin{pmatrix} 1 & 2 \\ 3 & 4 \\ \end{pmatrix})",
            "mrow(( mtable(mtr(1 2) mtr(3 4)) ))"},
           {R"(\newcommand{\pair}[2]{(#2,#1)} \pair a{b})", "( b , a )"}})
    EXPECT_EQ(shape_of(formula_of(tex)), shape) << tex;
}

TEST(Formula, SpacesASignByItsNeighbours) {
  const Elements row = formula_of("a - b = -c").children;
  EXPECT_EQ(row[1].attribute("rspace"), "0.22em");
  EXPECT_EQ(row[3].attribute("rspace"), "0.28em");
  EXPECT_EQ(row[4].attribute("rspace"), "0");
}

TEST(Formula, IsRespeltForPlainLatex) {
  EXPECT_EQ(text_of(formula_of(R"(a\lt b≤c \in \Z, 5%)")), R"(a< b\le c \in \mathbb{Z}, 5\%)");
  EXPECT_EQ(text_of(formula_of(R"(\begin{align*}a&=b\end{align*})")),
            R"(\begin{aligned}a&=b\end{aligned})");
  EXPECT_EQ(text_of(formula_of(R"(a \\ b)")), R"(\begin{gathered} a \\ b \end{gathered})");
  EXPECT_EQ(text_of(formula_of(R"(x^\frac12)")), R"(x^{\frac12})");
  // TeX would read "^^5c" as a backslash.
  EXPECT_EQ(text_of(formula_of(R"(\text{a_b ^^5c})")), R"(\text{a\_b \^{}\^{}5c})");
}

TEST(Formula, SaysWhatIsWrong) {
  for (const auto& [tex, complaint] : std::map<std::string, std::string>{
           {R"(\input{notes})", R"(\input is not a command)"},
           {R"(\text{\input})", R"(\input is not a command)"},
           {"{a", "a } is missing"},
           {"a}", "} has no partner"},
           {"a^b^c", "a second ^"},
           {"x^^5c", "^ is out of place"},
           {R"(\left( a)", R"(a \right is missing)"},
           {R"(\begin{cases} a \end{matrix})", R"(\end{cases} is missing)"},
           {R"(\def\a{\a\a}\a)", "without end"},
           {std::string(1000, '{'), "nested more than 16"}}) {
    const std::string& typed = tex;
    EXPECT_THAT(error_from<FormulaError>([&] { formula_of(typed); }), HasSubstr(complaint));
  }
}

TEST(Formula, AnyTokensGiveAnErrorOrLatexThatReadsTheSame) {
  const std::vector<std::string> tokens = words_of(R"(a 1 - = ( ) { } { } ^ _ ' , | ≤ я % \, \lt
      \frac \sqrt \left( \right] \sum \limits \mathbb \text{x} \hat \over \not \pmod \big \min)");
  std::mt19937 random(1);
  int parsed = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string tex;
    for (std::size_t length = 1 + random() % 6; length > 0; --length)
      tex += tokens[random() % tokens.size()] + " ";
    std::optional<Element> first;
    if (error_from<FormulaError>([&] { first = formula_of(tex); }) != "(no error)") continue;
    EXPECT_EQ(shape_of(formula_of(text_of(*first))), shape_of(*first)) << tex;
    ++parsed;
  }
  EXPECT_GT(parsed, 300);
}

TEST(Numbers, AreWrittenAsSettersWriteThem) {
  EXPECT_EQ(number_as_tex(1000), "1000");
  EXPECT_EQ(number_as_tex(30'000), R"(30\,000)");
  EXPECT_EQ(number_as_tex(300'000), R"(3 \cdot 10^{5})");
  EXPECT_EQ(number_as_tex(-1e18L), "-10^{18}");
  EXPECT_EQ(number_as_tex(INT64_MAX), R"(9\,223\,372\,036\,854\,775\,807)");
  EXPECT_EQ(number_as_tex(0.25), "0.25");
  EXPECT_EQ(number_as_tex(1e-9), "10^{-9}");
}

}  // namespace
}  // namespace judge
