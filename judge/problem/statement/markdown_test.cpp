#include "judge/problem/statement/testing.h"

namespace judge {
namespace {

TEST_F(Statements, ProseStaysAsTyped) {
  for (const std::string prose :
       {"5^3 = 6", "1~10 and 20~30", "a -- b --- c...", "'a' and 1/2 (c) :)", "$5 and $10"})
    EXPECT_EQ(html(prose), "<p>" + prose + "</p>");
  EXPECT_EQ(html("~~a~~ a\\[i\\] `$a`, \\$b"), "<p><del>a</del> a[i] <code>$a</code>, $b</p>");
}

TEST_F(Statements, MarkdownLeavesFormulasAlone) {
  EXPECT_EQ(latex("$a_1 * b_1$ and \\(c_1 * \\{d\\}\\)\n$$\n- x\n$$\ny"),
            "$a_1 * b_1$ and $c_1 * \\{d\\}$ $$- x$$y\n");
  EXPECT_EQ(latex("$$$a$$$ $ b $\n\n\\[ c \\]"), "$a$ $b$\n\n$$c$$\n");
  EXPECT_THAT(latex("| a | b |\n|---|--:|\n| $|x|$ | 2 |"),
              HasSubstr("{|l|r|}\n\\hline\n\\textbf{a} & \\textbf{b} \\\\ \\hline\n$|x|$ & 2 "));
  EXPECT_EQ(latex("$\\text{if $a$} b$"), "$\\text{if $a$} b$\n");
  EXPECT_THAT(html("```format\n$n$ $k$\n```"), HasSubstr("<pre class=\"format\"><math"));
}

TEST_F(Statements, CodeHasNeitherFormulasNorComments) {
  for (const std::string markdown : {"```\n$n$ <!--\n```", "~~~~c\n$n$ <!--\n~~~~", "    $n$ <!--",
                                     "> ```\n> $n$ <!--\n> ```", "- ```\n  $n$ <!--\n  ```"})
    EXPECT_THAT(html(markdown), HasSubstr("<pre><code>$n$ &lt;!--</code></pre>")) << markdown;
  EXPECT_THAT(html("- a\n\n      $n$"), HasSubstr("<pre><code>$n$</code></pre>"));
  EXPECT_THAT(html("- a\n\n    $n$"), HasSubstr("<p><math"));
}

TEST_F(Statements, HiddenTextReachesNoOutput) {
  for (const std::string hidden :
       {"<div hidden>\n\n# SECRET\n\n</div>", "<p hidden>SECRET</p>",
        "<b style='color:red; DISPLAY : none'>SECRET</b>",
        "<table><tr hidden><td>SECRET<tr><td>b</table>",
        "<ul><li style=\"visibility:hidden\">SECRET<li>b</ul>", "<template>SECRET</template>",
        "$$\nb\n<!-- SECRET -->\n$$", "https://b.example<!-- c\n\nSECRET -->",
        "b <span hidden>[^1]</span>\n\n[^1]: SECRET", "b <!-- c\n\nSECRET -->", "[//]: # (SECRET)"})
    EXPECT_THAT(html("a\n\n" + hidden + "\n\nz"),
                AllOf(Not(HasSubstr("SECRET")), HasSubstr("<p>z</p>")))
        << hidden;
}

TEST_F(Statements, ATagThatCannotHideParagraphsIsAnError) {
  EXPECT_THAT(error("a <span hidden>b\n\nc</span>"),
              HasSubstr(":1: this hides only one paragraph"));
}

TEST_F(Statements, OnlyHarmlessHtmlIsKept) {
  const std::string markdown =
      "<div onclick='a()'>x<SUB>1</SUB><script>b()</script></div>\n\n"
      "[link](javascript:c) vector<int> &lt;&eacute;";
  EXPECT_EQ(html(markdown), "<p>x<sub>1</sub></p><p>link vector&lt;int&gt; &lt;é</p>");
  EXPECT_THAT(warnings(markdown), AllOf(HasSubstr("<script> is left out"),
                                        HasSubstr("javascript:c"), HasSubstr("<int> is no tag")));
  EXPECT_THAT(html("<table><tr><td rowspan=2>a<td>b<tr><td>c</table>"),
              HasSubstr("<tr><td></td><td>c</td></tr>"));
}

TEST_F(Statements, WhatOnlyLooksLikeATagStaysText) {
  EXPECT_EQ(html("If a<b and c>d, <p or q>."), "<p>If a&lt;b and c&gt;d, &lt;p or q&gt;.</p>");
  EXPECT_EQ(html("<b> and <b>x</b>"), "<p>&lt;b&gt; and <strong>x</strong></p>");
  EXPECT_THAT(warnings("Print <s>."), HasSubstr("<s> is no tag"));
  EXPECT_EQ(html("<center>If a<b. Then</center>\n\n## Input"),
            "<p>If a&lt;b. Then</p><h2>Input</h2>");
  EXPECT_EQ(html("<p title=\"a<b\">x<br>y"), "<p>x<br/>y</p>");
}

TEST_F(Statements, ATableLosesNoCellInSilence) {
  const std::string table = "| a | b |\n|-|:-:|\n<!-- c -->\n| `|` | $|x|$ |\n| `\\|` | - |\n";
  EXPECT_THAT(html(table), AllOf(HasSubstr("<tr><td><code>|</code></td><td class=\"center\"><math"),
                                 HasSubstr("<code>|</code></td><td class=\"center\">-<")));
  EXPECT_EQ(warnings(table), "");
  EXPECT_THAT(warnings(table + "| 1 | 2 | 3 |"),
              HasSubstr(":6: a table with 2 columns has a row with more"));
}

TEST_F(Statements, AFootnoteThatNothingRefersToGetsAWarning) {
  EXPECT_THAT(read("a[^1]\n\n[^1]: b\n[^2]: c").warnings,
              ElementsAre(HasSubstr(":4: nothing refers to the footnote [^2]")));
}

TEST_F(Statements, EmphasisThatChinesePunctuationLeavesOpenGetsAWarning) {
  EXPECT_THAT(warnings("\n**注意：**答案"), HasSubstr(":2: Markdown takes no *"));
  EXPECT_THAT(warnings("输出**「是」**。"), HasSubstr(":1: Markdown takes no *"));
  EXPECT_EQ(warnings("好。**注意**：答案**很大**，2 * 3 * 4，**对。** 是"), "");
}

TEST_F(Statements, LimitsOfSizeAndDepthAreRefused) {
  EXPECT_THAT(error(std::string(50, '>') + " a"), HasSubstr("nested more than 20"));
  EXPECT_THAT(error(std::string(600 * kibibyte, 'a')), HasSubstr("512"));
  EXPECT_THAT(error("a <!-- b"), HasSubstr("no \"-->\""));
}

}  // namespace
}  // namespace judge
