#include <fmt/format.h>

#include <random>

#include "judge/problem/statement/testing.h"

namespace judge {
namespace {

class Formulas : public Statements {
 protected:
  Element formula_of(const std::string& tex) {
    return read("$" + tex + "$").blocks.at(0).children.at(0);
  }
};

// Such as "msub(a i)". A row of one is that one.
std::string shape_of(const Element& element) {
  std::vector<std::string> parts;
  for (const Element& child : element.children) {
    if (child.tag != "mspace") parts.push_back(shape_of(child));
  }
  if (element.tag.empty()) return element.text;
  if (element.tag == "math" || (parts.size() == 1 && element.tag != "msqrt"))
    return join(parts, " ");
  return element.tag + "(" + join(parts, " ") + ")";
}

TEST_F(Formulas, HaveTheStructureThatTexGivesThem) {
  for (const auto& [tex, shape] : std::map<std::string, std::string>{
           {R"(1 \le a_i \le 10^{18})", "1 ≤ msub(a i) ≤ msup(10 18)"},
           {R"(\frac12 - {a \over b})", "mfrac(1 2) − mfrac(a b)"},
           {R"(\log_2 f'' (x))", "msub(log 2) msup(f ″) ( x )"},
           {R"(\left\lfloor x \right. \not\in \Z)", "mrow(⌊ x) ∉ ℤ"},
           {R"(\texttt{'a--b'} "c")", R"('a--b' " c ")"},
           {R"(\newcommand{\pair}[2]{#2,#1} \pair a{b})", "b , a"}})
    EXPECT_EQ(shape_of(formula_of(tex)), shape) << tex;
}

TEST_F(Formulas, ASignIsSpacedByItsNeighbours) {
  const Elements row = formula_of("a - b = -c").children;
  EXPECT_EQ(row[1].attribute("rspace"), "");
  EXPECT_EQ(row[4].attribute("rspace"), "0");
}

TEST_F(Formulas, AreRespeltForPlainLatex) {
  for (const auto& [typed, plain] : std::map<std::string, std::string>{
           {R"(a \lt{} \Z, 5%)", R"(a <{} \mathbb{Z}, 5\%)"},
           {R"(a \\ b)", R"(\begin{gathered}a \\ b\end{gathered})"},
           {R"({\rm{}a} + \color{red}b)", R"({\mathrm{{}a}} + \textcolor{red}{b})"}})
    EXPECT_EQ(text_of(formula_of(typed)), plain);
}

TEST_F(Formulas, ADefinitionHoldsForTheWholeStatement) {
  EXPECT_EQ(latex("<div hidden>$\\def\\R{r}\\newcommand{\\N}{n}$</div>\n\n$\\R+\\N$"), "$r+n$\n");
  EXPECT_THAT(error("$\\def\\a{\\a}$ $\\a$"), HasSubstr("statement.md: pandoc"));
}

TEST_F(Formulas, OneThatCannotBeReadIsShownAsTypedAndSparesTheOthers) {
  for (const std::string tex : {R"(\input{x})", "{a", "a}", R"(\left( a)", R"(\begin{cases} a)",
                                R"(\verb|a)", R"(\iffalse a)", R"(\t)"}) {
    const Statement statement = read("$x$\n$" + tex + "$\n$y$");
    const Elements& parts = statement.blocks.at(0).children;
    EXPECT_EQ(parts.at(2).tag + " " + text_of(parts.at(2)), "code " + tex);
    EXPECT_EQ(shape_of(parts.at(0)) + shape_of(parts.at(4)), "xy") << tex;
    EXPECT_THAT(statement.warnings,
                ElementsAre(HasSubstr(":2: the formula $" + tex + "$ is shown as")));
  }
}

TEST_F(Formulas, AnyTokensKeepTheirPlaceAmongOthers) {
  const std::vector<std::string> tokens =
      words_of(R"(a 1 - = ( ) { } { } ^ _ ' , | ≤ я % # & ~ " \\ \, \lt \) \]
      \frac \sqrt \left( \right] \sum \limits \mathbb \text{x} \hat \over \not \pmod \big \min \rm \color \tag \R)");
  std::mt19937 random(1);
  std::string markdown;
  constexpr std::size_t count = 500;
  for (std::size_t i = 0; i < count; ++i) {
    std::string tex;
    for (std::size_t length = 1 + random() % 6; length > 0; --length)
      tex += tokens[random() % tokens.size()] + " ";
    markdown += fmt::format("$$ {}$$ ${}$\n\n", tex, i);
  }
  const Elements paragraphs = read(markdown).blocks;
  ASSERT_EQ(paragraphs.size(), count);
  for (std::size_t i = 0; i < count; ++i)
    ASSERT_EQ(shape_of(paragraphs[i].children.back()), std::to_string(i));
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
