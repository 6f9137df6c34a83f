#include "judge/problem/statement/statement.h"

#include "judge/base/text.h"
#include "judge/problem/statement/latex.h"
#include "judge/problem/statement/markdown_writer.h"
#include "judge/problem/statement/render.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

// The validator reads n from 1 to 300000, and k from 1 to n. The group "small" has n ≤ 200.
class Statements : public testing::Test {
 protected:
  Statements() {
    problem_.origin.workspace = {scratch_.path() / "p"};
    problem_.statement.sample_folder = problem_.origin.workspace->folder / "sample";
    problem_.scoring.groups = {{.name = "small", .points = 30, .when = {{"n", {.high = 200}}}}};
    for (const Number n : {5, 900}) {
      suite_.tests.push_back({.label = {"sample/" + format_number(n)},
                              .input = DataFile::holding(format_number(n) + " <1>\n"),
                              .answer = DataFile::holding("yes\n"),
                              .stats = {{"n", {{n, n}, {1, 300'000}}}, {"k", {{1, 1}, {1, n}}}}});
    }
  }

  void add_file(const std::string& name, const std::string& content) const {
    write_file(problem_.origin.workspace->folder / name, content);
  }

  void show_samples() {
    for (TestCase& test : suite_.tests) test.label.is_sample = true;
  }

  Statement read(const std::string& markdown, const std::string& language = "en") const {
    add_file("statement.md", markdown);
    return read_statement(problem_, suite_,
                          {language, problem_.origin.workspace->folder / "statement.md"});
  }

  std::string html(const std::string& markdown) const {
    std::string markup;
    for (const Element& block : read(markdown).blocks) markup += markup_of(block);
    return markup;
  }

  std::string rewritten(const std::string& markdown) const {
    return markdown_of(read(markdown).blocks);
  }
  std::string latex(const std::string& markdown) const {
    return latex_of(read(markdown).blocks, {});
  }
  std::string warnings(const std::string& markdown) const {
    return join(read(markdown).warnings, "\n");
  }

  std::string error(const std::string& markdown) const {
    return error_from([&] { read(markdown); });
  }

  // A word or two for each block.
  std::vector<std::string> outline(const std::string& markdown) const {
    std::vector<std::string> texts;
    for (const Element& block : read(markdown).blocks)
      texts.push_back(text_of(block.tag == "table" ? block.children[0] : block));
    return texts;
  }

  TempDir scratch_;
  Problem problem_;
  Suite suite_;
};

TEST_F(Statements, BoundsSuitThePlaceWhereTheyStand) {
  EXPECT_EQ(
      rewritten(
          R"({{small.n.max}}, {{ n.max }}, `{{n.max}}`, $n \le {{n.max}}$, {{small.points}})"),
      "200, $3 \\cdot 10^{5}$, `300000`, $n \\le 3 \\cdot 10^{5}$, 30\n");
  EXPECT_EQ(rewritten("$2^{{small.n.max}} + {{n.max}}^2 + 1/{{n.max}}$"),
            "$2^{200} + {(3 \\cdot 10^{5})}^2 + 1/{(3 \\cdot 10^{5})}$\n");
}

TEST_F(Statements, AGroupHasTheTighterOfItsBoundAndTheValidators) {
  problem_.scoring.groups[0].when["n"] = {0, 200};
  EXPECT_EQ(rewritten("From {{small.n.min}} to {{small.n.max}}"), "From 1 to 200\n");
}

TEST_F(Statements, ABoundThatDependsOnTheInputGetsAWarning) {
  EXPECT_EQ(warnings("{{k.min}} {{n.max}}"), "");
  EXPECT_THAT(warnings("\n{{k.max}}"), HasSubstr(":2: {{k.max}}: the validator's bound differs"));
}

TEST_F(Statements, EveryUnknownNameIsReportedWithItsLine) {
  EXPECT_THAT(error("{{n.mx}}\n\n$$1\n< {{N_MAX}}$$\n`{{big.points}}`"),
              AllOf(HasSubstr(R"(statement.md:1: unknown name {{n.mx}}; did you mean "n.max"?)"),
                    HasSubstr(":4: unknown name {{N_MAX}}"), HasSubstr(":5: unknown name {{big")));
  EXPECT_EQ(error("`{{1, 2}, {x}}` `{{a}}` $\\frac{{a}}{b}$ {{1}} \\{{n}} <!-- {{old}} -->"),
            "(no error)");
}

TEST_F(Statements, MarkdownLeavesFormulasAlone) {
  EXPECT_EQ(latex("$a_1 * b_1$ and $c_1 * \\{d\\}$\n$$\n- x\n$$"),
            "$a_1 * b_1$ and $c_1 * \\{d\\}$ $$- x$$\n");
  EXPECT_THAT(latex("| a | b |\n|---|--:|\n| $|x|$ | 2 |"),
              HasSubstr("{|l|r|}\n\\hline\n\\textbf{a} & \\textbf{b} \\\\ \\hline\n$|x|$ & 2 "));
  EXPECT_EQ(latex("$\\text{if $a$} b$"), "$\\text{if $a$} b$\n");
  EXPECT_EQ(html("$5 and $10, `$a`, \\$b"), "<p>$5 and $10, <code>$a</code>, $b</p>");
  EXPECT_THAT(html("```format\n$n$ $k$\n```"), HasSubstr("<pre class=\"format\"><math"));
  EXPECT_EQ(html("```\n$n$\n```"), "<pre><code>$n$</code></pre>");
}

TEST_F(Statements, AFormulaThatWeCannotReadIsShownAsTyped) {
  EXPECT_EQ(latex(R"($\input{x}$)"), "\\texttt{\\textbackslash{}input\\{x\\}}\n");
  EXPECT_THAT(warnings("\n\n$\\input{x}$"), HasSubstr(":3: the formula $\\input{x}$ is shown as"));
}

TEST_F(Statements, TextStaysTextInLatex) {
  EXPECT_EQ(latex("## Input\n- `a_1--` ≤ 10^9, 5% \\input [é](https://example.org/a#b)\n"),
            "\\section*{Input}\n\n\\begin{itemize}\n\\item{} \\texttt{a\\_1-{}-} $\\le$ "
            "10$^{\\text{9}}$, 5\\% \\textbackslash{}input \\href{https://example.org/a\\#b}{é}\n"
            "\\end{itemize}\n");
}

TEST_F(Statements, OnlyHarmlessHtmlIsKept) {
  const std::string markdown =
      "<div onclick='a()'>x<SUB>1</SUB><script>b()</script></div>\n\n"
      "[link](javascript:c) vector<int> &lt;&eacute;<!-- a\n\nsecret -->";
  EXPECT_EQ(html(markdown), "<p>x<sub>1</sub></p><p>link vector&lt;int&gt; &lt;é</p>");
  EXPECT_THAT(warnings(markdown), AllOf(HasSubstr("<script> is left out"),
                                        HasSubstr("javascript:c"), HasSubstr("<int> is no tag")));
  EXPECT_EQ(rewritten("<table><tr><td rowspan=2>a<td>b<tr><td>c</table>"),
            "| a | b |\n|---|---|\n|  | c |\n");
}

TEST_F(Statements, NoTextEndsALatexCommentOrAVerbatimBlock) {
  EXPECT_EQ(read("# T&#13;\\input{x}").title, "T \\input{x}");
  EXPECT_THAT(latex("```\n\\end {verbatim}\n\\input{x}\n```"), Not(HasSubstr("\\input")));
}

TEST_F(Statements, WhatOnlyLooksLikeATagStaysText) {
  EXPECT_EQ(html("If a<b and c>d, <p or q>."), "<p>If a&lt;b and c&gt;d, &lt;p or q&gt;.</p>");
  EXPECT_EQ(html("<b> and <b>x</b>"), "<p>&lt;b&gt; and <strong>x</strong></p>");
  EXPECT_THAT(warnings("Print <s>."), HasSubstr("<s> is no tag"));
  EXPECT_EQ(html("<center>If a<b. Then</center>\n\n## Input"),
            "<p>If a&lt;b. Then</p><h2>Input</h2>");
  EXPECT_EQ(html("<p title=\"a<b\">x<br>y"), "<p>x<br/>y</p>");
}

TEST_F(Statements, ATableNeedsOneDashAndLosesNoCellInSilence) {
  const std::string table = "| a | b |\n|-|:-:|\n| - | - |\n| `|` | $|x|$ |\n";
  EXPECT_THAT(rewritten(table), testing::StartsWith("| a | b |\n|---|:-:|\n| \\- | \\- |\n"));
  EXPECT_EQ(warnings(table), "");
  EXPECT_THAT(warnings(table + "| 1 | 2 | 3 |"), HasSubstr("2 columns has a row with more"));
  EXPECT_THAT(html("```\n|a|\n|-|\n```"), HasSubstr("|a|\n|-|<"));
}

TEST_F(Statements, WrittenMarkdownReadsTheSame) {
  EXPECT_EQ(rewritten("$x$2"), "$x$&#50;\n");
  const std::string markdown =
      "## A *b*\n\n1\\. no list \\* \\$ \\{{x}} <u>u</u>[^n]  \nnext ``a`b``\n\n3. x\n   - y\n\n"
      "> $$a$$\n\n| `a\\|b` |\n|:-:|\n| $x$ |\n\n````\n```\n````\n\n[^n]: A **note**.\n";
  EXPECT_EQ(html(rewritten(markdown)), html(markdown));
}

TEST_F(Statements, AreTheSameHoweverTheyWereSaved) {
  const std::string clean = "---\nwords: {time_limit: Aika}\n---\n# T\n\n$a\n+b$\n\n```\nx\n```\n";
  const std::string page = html_page(read(clean));
  EXPECT_THAT(page, AllOf(HasSubstr("<h1>T</h1>"), HasSubstr("<dt>Aika</dt><dd>1 s</dd>")));
  EXPECT_EQ(html_page(read("\uFEFF" + replace_all(std::string(trimmed(clean)), "\n", "\r\n"))),
            page);
  EXPECT_THAT(error("# T\ncaf\xE9"), HasSubstr(":2: this is not UTF-8"));
}

TEST_F(Statements, LimitsOfSizeAndDepthAreRefused) {
  EXPECT_THAT(error(std::string(5000, '>') + " a"), HasSubstr("nested more than 20"));
  EXPECT_THAT(error(std::string(600 * kibibyte, 'a')), HasSubstr("512"));
  EXPECT_THAT(error("a <!-- b"), HasSubstr("no \"-->\""));
}

TEST_F(Statements, APageKeepsPunctuationWithItsFormula) {
  EXPECT_THAT(html_page(read("a ($x$), b")), AllOf(HasSubstr("a <span class=\"unbroken\">(<math"),
                                                   HasSubstr("</math>),</span> b")));
}

TEST_F(Statements, LabelsAndDirectionFollowTheLanguage) {
  EXPECT_THAT(html_page(read("a", "pt-BR")), HasSubstr("Limite de tempo"));
  EXPECT_THAT(html_page(read("a", "ar")), HasSubstr("dir=\"rtl\""));
  EXPECT_THAT(read("a", "fi").warnings, ElementsAre(HasSubstr("no words in \"fi\"")));
  for (const std::string& language : words_of("ar de es fr it ja ko pl pt ru sv uk zh"))
    EXPECT_NE(words_in(language).at("time_limit"), words_in("en").at("time_limit")) << language;
}

TEST_F(Statements, SamplesGoWhereTheAuthorMeansThem) {
  show_samples();
  EXPECT_THAT(outline("a[^1]\n\n[^1]: f\n\n## Note\nb"),
              ElementsAre("a1", "Examples", "Example 1", "Example 2", "Note", "b", "1 f"));
  EXPECT_THAT(outline("## Samples\nb"), ElementsAre("Samples", "Example 1", "Example 2", "b"));
  EXPECT_THAT(outline("{{sample 900}}\nb\n## C"), ElementsAre("Example 2", "b", "Example 1", "C"));
  EXPECT_THAT(html(""), HasSubstr("<code>900 &lt;1&gt;</code>"));
  EXPECT_THAT(error("{{remainingsamples}}\n{{nextsample}}"), HasSubstr(":2: there is no sample"));
  EXPECT_THAT(error("- {{nextsample}}"), HasSubstr("a paragraph of its own"));
}

TEST_F(Statements, AnInteractiveSampleShowsItsConversationAndNotItsInput) {
  show_samples();
  problem_.task.kind = Interactive<ProgramPath>{};
  add_file("sample/5.interaction", "<3\r\n>? 1\r\n>? 2\r\n---\r\n<no\r\n");
  EXPECT_THAT(outline(""), ElementsAre("Example", "Example 1 · Run 1", "Example 1 · Run 2"));
  EXPECT_THAT(html(""),
              AllOf(HasSubstr("<td></td><td><pre><code>? 1\n? 2<"), Not(HasSubstr("900"))));
  EXPECT_THAT(warnings(""), HasSubstr("900.interaction"));
  add_file("sample/7.interaction", "<1\n2\n");
  EXPECT_THAT(error(""), HasSubstr("line 2 of "));
}

TEST_F(Statements, SubtasksAreAddedUnlessTheAuthorListsThem) {
  EXPECT_EQ(rewritten("a"), "a\n");
  problem_.scoring.groups.push_back({.name = "full", .points = 70, .needs = {"small"}});
  EXPECT_EQ(rewritten("a"),
            "a\n\n## Scoring\n\n| Subtask | Points | Constraints | Requires |\n|:-:|:-:|---|---|\n"
            "| 1 | 30 | $n \\le 200$ |  |\n| 2 | 70 | No additional constraints | 1 |\n");
  EXPECT_EQ(rewritten("## Subtasks\n- mine"), "## Subtasks\n\n- mine\n");
  EXPECT_EQ(rewritten("{{full.points}} in all"), "70 in all\n");
  EXPECT_THAT(warnings("{{full.points}} in all"), HasSubstr("insert {{small.points}}, or"));
  EXPECT_EQ(warnings("## Subtasks\n- {{small.points}}\n- {{full.points}}"), "");
  problem_.scoring.groups[1].name_patterns = {"*tree*"};
  EXPECT_THAT(rewritten("a"), HasSubstr("| 70 | full |"));
}

TEST_F(Statements, PicturesComeOnlyFromTheProblemsFolder) {
  add_file("my pics/é.PNG", "\x89PNG");
  EXPECT_THAT(
      html_page(read("![A $x$](<my pics/é.PNG>)")),
      AllOf(HasSubstr("src=\"data:image/png;base64,iVBORw==\""), HasSubstr("<figcaption>A <math")));
  write_file(scratch_.path() / "other.png", "\x89PNG");
  fs::create_symlink("../other.png", problem_.origin.workspace->folder / "link.png");
  for (const std::string& name : words_of("../other.png %2e%2e/other.png link.png"))
    EXPECT_THAT(error("![](" + name + ")"), HasSubstr("is outside the problem's folder")) << name;
  add_file("manual/1.in", "secret");
  EXPECT_THAT(error("![](manual/1.in)"), HasSubstr("is not a PNG"));
  EXPECT_THAT(error("<img src=lost.png>"), HasSubstr("lost.png"));
  EXPECT_THAT(warnings("![](https://example.org/a.png)"), HasSubstr("is left out"));
}

}  // namespace
}  // namespace judge
