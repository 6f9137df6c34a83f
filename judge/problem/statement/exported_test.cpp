#include "judge/problem/statement/testing.h"

namespace judge {
namespace {

TEST_F(Statements, TextStaysTextInLatex) {
  EXPECT_EQ(latex("## Input\n`a_1--` ≤ 10^9, 5% \\input [é](https://example.org/a#b) $a$$b$\n"),
            "\\section*{Input}\n\n\\texttt{a\\_1-\\/-} $\\le$ 10\\^{}9, 5\\% \\textbackslash input "
            "\\href{https://example.org/a\\#b}{é} $a${}$b$\n");
}

TEST_F(Statements, NoTextEndsALatexCommentOrAVerbatimBlock) {
  EXPECT_EQ(latex("$\\text{^^5cinput a_b $c_d$}$"), "$\\text{\\^{}\\^{}5cinput a\\_{}b $c_d$}$\n");
  EXPECT_EQ(read("# T&#13;\\input{x}").title, "T \\input{x}");
  EXPECT_THAT(latex("```\n\\end {verbatim}\n\\input{x}\n```"), Not(HasSubstr("\\input")));
}

TEST_F(Statements, WrittenMarkdownReadsTheSame) {
  add_file("a.png", "\x89PNG");
  const std::string markdown =
      "## A *b*\n\n1\\. no list \\* \\$ \\{{x}} <u>u</u>[^n] 1~2 a\\\\(b\\\\)  \nnext "
      "``a`b``\n\n3. x\n   - y\n\n"
      "\\[1, 2\\]\n\n&amp;lt; a<b>(x)</b>c <font color=red>r</font>\n\n<ol type=a><li>z</ol>\n\n> "
      "$$a$$\n\n| `a\\|b` | c<br>d |\n|:-:|--|\n| $x$ | "
      "|\n\n````\n```\n````\n\n![A "
      "$y$](a.png)\n\n[^n]: A **note**.\n";
  EXPECT_EQ(html(as_markdown(markdown)), html(markdown)) << as_markdown(markdown);
}

TEST_F(Statements, WrittenLatexReadsTheSame) {
  const std::string markdown =
      "## A *b*\n\n50% of a_1 & {b} -- #c | << ~ ^ \\\\ <u>u</u> ~~d~~ `x--'y' << z`\n\n1. x\n\n   "
      "- "
      "y\n\n"
      "> $$a$$\n\n```\n% a\n```\n";
  const std::string page = html(markdown);
  const std::string written = latex(markdown);
  file_ = "statement.tex";
  EXPECT_EQ(html(written), page) << written;
}

}  // namespace
}  // namespace judge
