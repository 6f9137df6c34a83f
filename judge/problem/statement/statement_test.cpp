#include "judge/problem/statement/statement.h"

#include "judge/problem/statement/testing.h"

namespace judge {
namespace {

TEST_F(Statements, BoundsSuitThePlaceWhereTheyStand) {
  EXPECT_EQ(
      as_markdown(
          R"({{small.n.max}}, {{ n.max }}, `{{n.max}}`, $n \le {{n.max}}$, {{small.points}})"),
      "200, $3 \\cdot 10^{5}$, `300000`, $n \\le 3 \\cdot 10^{5}$, 30\n");
  EXPECT_EQ(as_markdown("$2^{{small.n.max}} + {{n.max}}^2 + 1/{{n.max}}$"),
            "$2^{200} + {(3 \\cdot 10^{5})}^2 + 1/{(3 \\cdot 10^{5})}$\n");
}

TEST_F(Statements, AGroupHasTheTighterOfItsBoundAndTheValidators) {
  problem_.scoring.groups[0].when["n"] = {0, 200};
  EXPECT_EQ(as_markdown("From {{small.n.min}} to {{small.n.max}}"), "From 1 to 200\n");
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

TEST_F(Statements, AreTheSameHoweverTheyWereSaved) {
  const std::string clean = "---\nwords: {time_limit: Aika}\n---\n# T\n\n$a\n+b$\n\n```\nx\n```\n";
  const std::string page = html_page(read(clean));
  EXPECT_THAT(page, AllOf(HasSubstr("<h1>T</h1>"), HasSubstr("<dt>Aika</dt><dd>1 s</dd>")));
  EXPECT_EQ(html_page(read("\uFEFF" + replace_all(std::string(trimmed(clean)), "\n", "\r\n"))),
            page);
  EXPECT_THAT(error("# T\ncaf\xE9"), HasSubstr(":2: this is not UTF-8"));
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

TEST_F(Statements, UnitsAreTranslated) {
  suite_.limits = {.time_s = 1.5, .memory_mib = 256};
  EXPECT_THAT(html_page(read("a", "ru")), AllOf(HasSubstr(">1,5 с<"), HasSubstr(">256 МиБ<")));
  EXPECT_THAT(html_page(read("a", "ja")), HasSubstr(">1.5 秒<"));
}

TEST_F(Statements, AHeadingAboutAProgramGetsNoSamples) {
  show_samples();
  EXPECT_THAT(
      outline("## Sample grader\n## Examples of moves\n## Example"),
      ElementsAre("Sample grader", "Examples of moves", "Example", "Example 1", "Example 2"));
  EXPECT_THAT(
      outline("## Sample code\n## Explanation of sample 2"),
      ElementsAre("Sample code", "Examples", "Example 1", "Example 2", "Explanation of sample 2"));
}

TEST_F(Statements, TheOnlySampleDoesNotRepeatItsHeading) {
  suite_.tests[0].label.is_sample = true;
  EXPECT_THAT(html("## Examples\n{{nextsample}}"), Not(HasSubstr("<caption>")));
  EXPECT_THAT(html("## Input\n{{nextsample}}"), HasSubstr("<caption>Example</caption>"));
}

TEST_F(Statements, APageLetsALongFormulaWrapButNeverInsideANumber) {
  const std::string page =
      html_page(read(R"($1\,000\,000 \le a_1, a_2, \ldots, a_n \le 2,000,000$)"));
  EXPECT_THAT(page, HasSubstr("≤</mo></math><wbr/>"));
  EXPECT_THAT(page, Not(testing::ContainsRegex("<wbr/><math><mn>000")));
}

class Subtasks : public Statements {
 protected:
  Subtasks() {
    problem_.scoring.groups.push_back({.name = "full", .points = 70, .needs = {"small"}});
  }

  // Of the last block, with bars between their cells.
  std::vector<std::string> rows(const std::string& language = "en") {
    std::vector<std::string> texts;
    const Statement statement = read("a", language);
    for (const Element& row : statement.blocks.back().children) {
      std::string& text = texts.emplace_back();
      for (const Element& cell : row.children) text += text_of(cell) + "|";
    }
    return texts;
  }
};

TEST_F(Subtasks, AreAddedUnlessTheAuthorListsThem) {
  EXPECT_THAT(rows(), ElementsAre("Subtask|Points|Constraints|Requires|", "1|30|n \\le 200||",
                                  "2|70|No additional constraints|1|"));
  EXPECT_THAT(outline("## Subtasks\n- mine"), ElementsAre("Subtasks", "mine"));
  EXPECT_THAT(warnings("{{full.points}} in all"), HasSubstr("insert {{small.points}}, or"));
  EXPECT_EQ(warnings("## Subtasks\n- {{small.points}}\n- {{full.points}}"), "");
}

TEST_F(Subtasks, ADescriptionTakesThePlaceOfTheConditions) {
  problem_.scoring.groups[1].name_patterns = {"*tree*"};
  EXPECT_THAT(warnings("a"), HasSubstr("give it a \"description\""));
  problem_.statement.group_descriptions = {{"small", {{"", "$|n| \\le {{small.n.max}}$"}}},
                                           {"full", {{"en", "A *tree*"}, {"pt", "Uma árvore"}}}};
  EXPECT_EQ(warnings("a"), "");
  EXPECT_THAT(rows(), ElementsAre(testing::_, "1|30||n| \\le 200||", "2|70|A tree|1|"));
  EXPECT_EQ(rows("pt-BR")[2], "2|70|Uma árvore|1|");
  EXPECT_THAT(read("a", "it").warnings, testing::Contains(HasSubstr("no description in \"it\"")));
}

}  // namespace
}  // namespace judge
