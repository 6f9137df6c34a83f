#include "judge/base/text.h"
#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

class StatementCommand : public ProjectTest {
 protected:
  StatementCommand() {
    write("testdata/sum/statement.md", "# Sum\n\nAdd $a \\le {{a.max}}$ and $b$.\n");
    write("testdata/sum/statement.ru.md", "# Сумма\n\nДо {{b.max}}.\n");
  }
};

TEST_F(StatementCommand, WritesAPageForEachTranslation) {
  const Finished run = judge({"statement", "--out", "out", "--json"});
  ASSERT_EQ(run.status, 0) << run;
  EXPECT_EQ(run.json()["problems"][0]["files"], Json({"out/sum.html", "out/sum.ru.html"}));
  EXPECT_THAT(read("out/sum.html"), AllOf(HasSubstr("a \\le 1000"), HasSubstr("a \\le 10\""),
                                          HasSubstr("<code>1 2</code>")));
  EXPECT_THAT(read("out/sum.ru.html"),
              AllOf(HasSubstr("<h1>Сумма</h1>"), HasSubstr("До 1000."), HasSubstr("Подзадача")));
  EXPECT_FALSE(has("testdata/sum/lock.json"));
  EXPECT_EQ(judge({"statement", "--out", "ru", "--lang", "RU"}).out, "sum: wrote ru/sum.ru.html\n");
}

TEST_F(StatementCommand, AnUnknownNameInAnyTranslationFailsVerify) {
  edit("testdata/sum/statement.ru.md", "b.max", "c.max");
  const Finished verified = judge({"verify"});
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(verified.out, HasSubstr("statement.ru.md:3: unknown name {{c.max}}"));
  EXPECT_EQ(judge({"statement", "--out", "out"}).status, 2);
  EXPECT_FALSE(has("out"));
}

TEST_F(StatementCommand, ReadsAKattisPackageWithItsNamesAndConstants) {
  write_files(root() / "echo", {{"problem.yaml",
                                 "problem_format_version: 2025-09\nname: {en: Echo, sv: "
                                 "Eko}\nconstants: {most: 17}\nlimits: {time_limit: 3}\n"},
                                {"statement/problem.en.tex",
                                 R"(\problemname{}At most \constant{most}.\input{more} % Draft)"},
                                {"statement/more.tex", "Go!"},
                                {"statement/problem.sv.md", "Högst {{most}}.\n\n{{nextsample}}"},
                                {"data/sample/1.in", "hidden\n"},
                                {"data/sample/1.in.statement", "shown\n"},
                                {"data/sample/1.ans", "2\n"},
                                {"data/secret/1.in", "1\n"},
                                {"data/secret/1.ans", "1\n"}});
  const Finished run = judge({"statement", "./echo", "--out", "out"});
  EXPECT_THAT(read("out/echo.html"), AllOf(HasSubstr("<h1>Echo</h1>"), HasSubstr("At most 17.Go!")))
      << run;
  EXPECT_THAT(read("out/echo.sv.html"), AllOf(HasSubstr("<h1>Eko</h1>"), HasSubstr("Högst 17."),
                                              HasSubstr("3 s"), HasSubstr("<code>shown<")));

  ASSERT_EQ(judge({"export", "./echo", "old", "--format", "legacy", "--no-verify"}).status, 0);
  EXPECT_THAT(read("old/problem_statement/problem.en.tex"),
              AllOf(HasSubstr("At most 17.\\input{more}"), Not(HasSubstr("Draft"))));
  EXPECT_THAT(read("old/problem_statement/more.tex"), HasSubstr("Go!"));

  ASSERT_EQ(judge({"import", "./echo", "--id", "copy"}).status, 0);
  EXPECT_EQ(judge({"statement", "copy", "--out", "out"}).err, "");
  EXPECT_EQ(read("out/copy.html"), read("out/echo.html"));
  EXPECT_EQ(read("out/copy.sv.html"), read("out/echo.sv.html"));
}

TEST_F(StatementCommand, APackageNeedsNeitherItsHiddenTestsNorATimeLimit) {
  write_files(root() / "bare", {{"problem.yaml", "name: Bare"},
                                {"problem_statement/problem.tex", "Add."},
                                {"data/sample/1.in", "1\n"},
                                {"data/sample/1.ans", "2\n"},
                                {"data/secret/lost.ans", "2\n"},
                                {"submissions/accepted/a.c", "not built"}});
  const Finished run = judge({"statement", "./bare", "--out", "out"});
  EXPECT_THAT(run.err, HasSubstr("states no time limit"));
  EXPECT_THAT(read("out/bare.html"), AllOf(HasSubstr("<code>2<"), Not(HasSubstr("Time limit"))));
  judge({"statement", "./bare", "--out", "out", "--time-limit", "4"});
  EXPECT_THAT(read("out/bare.html"), HasSubstr("4 s"));
}

TEST_F(StatementCommand, PolygonsSectionsAreReadAndConverted) {
  ASSERT_EQ(judge({"export", "sum", "p", "--format", "polygon", "--no-verify"}).status, 0);
  write_files(root() / "p/statement-sections/english", {{"legend.tex", "Count \\t{ears}."},
                                                        {"input.tex", "One $n$."},
                                                        {"notes.tex", "Easy."},
                                                        {"tutorial.tex", "SECRET"},
                                                        {"example.01", "shown\n"},
                                                        {"example.01.a", "too\n"}});
  ASSERT_EQ(judge({"statement", "./p", "--out", "out"}).status, 0);
  EXPECT_THAT(read("out/p.html"),
              AllOf(testing::ContainsRegex("<code>ears<.*Input.*>shown<.*Notes.*Easy"),
                    Not(HasSubstr("SECRET"))));
  ASSERT_EQ(judge({"export", "./p", "k", "--format", "legacy", "--no-verify"}).status, 0);
  EXPECT_THAT(read("k/problem_statement/problem.en.tex"),
              HasSubstr("\\texttt{ears}.\n\n\\section*{Input}"));
  ASSERT_EQ(judge({"import", "./p", "--id", "copy", "--no-verify"}).status, 0);
  ASSERT_EQ(judge({"statement", "copy", "--out", "out"}).status, 0);
  EXPECT_THAT(read("out/copy.html"), HasSubstr(">shown<"));
}

TEST_F(StatementCommand, AConstantReachesTheStatementAndTheProblemsPrograms) {
  configure(R"({"constants": {"most": 2e3, "two": 2.0}, "checker": "check.py"})");
  write("testdata/sum/statement.md", "# Sum\n\nAt most {{most}}.\n");
  write(
      "checkers/sum/check.py",
      "import sys\nsys.exit(42 if int(input()) <= {{most}} and type({{two}}) is float else 43)\n");
  ASSERT_EQ(judge({"statement", "--out", "out"}).status, 0);
  EXPECT_THAT(read("out/sum.html"), HasSubstr("At most 2000."));
  const std::string more = c_solution(R"(printf("%d\n", a + b + 1);)");
  EXPECT_EQ(score("more.c", more)["score"], 30);
  configure(R"({"constants": {"most": 2001}})");
  EXPECT_EQ(score("more.c", more, {"--reuse"})["score"], 100);
  configure(R"({"constants": {"points": 1}})");
  EXPECT_THAT(judge({"statement", "--out", "out"}).err,
              HasSubstr("statements have this name already"));
}

TEST_F(StatementCommand, WithoutPandocVerifyChecksNamesAndTheOthersSayHowToGetIt) {
  use_only({"gcc", "g++"});
  EXPECT_THAT(judge({"verify"}).out, HasSubstr("only names are checked"));
  edit("testdata/sum/statement.md", "a.max", "c.max");
  EXPECT_THAT(judge({"verify"}).out, HasSubstr("unknown name {{c.max}}"));
  for (const Words& arguments :
       {Words{"statement", "--out", "out"}, {"export", "sum", "out", "--format", "legacy"}}) {
    const Finished run = judge(arguments);
    EXPECT_EQ(run.status, 3);
    EXPECT_THAT(run.err, HasSubstr("apt install pandoc"));
  }
}

TEST_F(StatementCommand, ReadsBothLanguagesOfALibraryCheckerTask) {
  write_files(root() / "lib",
              {{"info.toml",
                "title = 'Lib'\ntimelimit = 2.0\n[[tests]]\nname = 'example.in'\nnumber = "
                "1\n[params]\nMOST = 500_000\n"},
               {"task.md",
                "## @{keyword.input}\n@{lang.en}\nRead\n@{lang.ja}\n読む\n@{lang.end}\n~~~\n$N < "
                "@{param.MOST}$\n~~~\n@{example.example_00}\n"},
               {"gen/example_00.in", "1\n"},
               {"checker.cpp", "not built"},
               {"verifier.cpp", "not built"},
               {"sol/correct.cpp", "#include <stdio.h>\nint main() { puts(\"answer\"); }"}});
  const Finished run = judge({"statement", "./lib", "--out", "out"});
  ASSERT_EQ(run.status, 0) << run;
  EXPECT_THAT(read("out/lib.html"),
              AllOf(HasSubstr("Read"), Not(HasSubstr("読む")), HasSubstr("5 \\cdot 10^{5}"),
                    HasSubstr("<code>answer<")));
  EXPECT_THAT(read("out/lib.ja.html"), HasSubstr("<h2>入力</h2><p>読む</p>"));
}

TEST_F(StatementCommand, SaysHowToGetAMissingTypst) {
  use_only({"pandoc"});
  const Finished run = judge({"statement", "--out", "out", "--pdf"});
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.err, HasSubstr("conda-forge typst"));
}

class StatementPdf : public StatementCommand {
 protected:
  void SetUp() override {
    if (!find_on_path("typst") || !find_on_path("pdftotext"))
      GTEST_SKIP() << "typst or pdftotext is not installed";
  }

  std::string text_in(const std::string& pdf) const {
    return join(words_of(run_outside({"pdftotext", "-layout", root() / pdf, "-"}).output), " ");
  }
};

TEST_F(StatementPdf, HasEveryKindOfElementAndLeavesTypstCodeAsText) {
  write("testdata/sum/a.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>)");
  write("testdata/sum/statement.md", R"(# Sum
Say #read("main.typ") *a* **b** ~~c~~ <u>d</u> `e` -- [f](https://example.org)[^1]

![The caption](a.svg)

> 3. $\frac{\hat a}{\sqrt[3]{b'}} \binom12 \big( \overline{x} \pmod 7 \text{ if } \color{red} \ldots$

```format
$n$ $k$
```
$$\sum_{i}^n \left\{ \underbrace{a}_b \middle| \boxed{c} \right\} \begin{cases} 1 & 2 \end{cases} \\ a &= b$$

[^1]: The note.
)");
  const Finished run = judge({"statement", "--out", "out", "--pdf", "--title", "Round #1"});
  ASSERT_EQ(run.status, 0) << run;
  EXPECT_EQ(run.err, "");
  EXPECT_THAT(
      text_in("out/sum.pdf"),
      AllOf(HasSubstr("Say #read(\"main.typ\")"), HasSubstr("e -- f"), HasSubstr("The caption"),
            HasSubstr("Input Output 1 2 3"), HasSubstr("The note.")));
  EXPECT_THAT(text_in("out/booklet.pdf"), AllOf(HasSubstr("Round #1"), HasSubstr("A. Sum")));
  EXPECT_THAT(text_in("out/booklet.ru.pdf"), HasSubstr("A. Сумма"));

  const std::string first = read("out/sum.pdf");
  ASSERT_EQ(judge({"statement", "--out", "out", "--pdf", "--lang", "en"}).status, 0);
  EXPECT_TRUE(read("out/sum.pdf") == first);
}

TEST_F(StatementPdf, TheBookletHasTheContestsCoverRulesAndLetters) {
  write("testdata/sum/statement.md", "# Sum\n\nAdd.\n");
  edit("config.json", R"("problems")", R"("contest": {"title": "Cup", "problems": {"K2": "sum"},
    "start": "2027-03-04 09:00 +01:00", "ranking": "icpc", "penalty_minutes": 7,
    "rules": "No #phones."}, "problems")");
  ASSERT_EQ(judge({"statement", "--out", "out", "--pdf"}).status, 0);
  EXPECT_THAT(text_in("out/booklet.pdf"),
              testing::ContainsRegex("Cup 2027-03-04.*Rules.*09:00.*plus 7 .*No #phones.*K2. Sum"));
}

TEST_F(StatementPdf, AFinishedOneIsCopiedJoinsTheBookletAndCanBeAPicture) {
  write("testdata/sum/statement.md",
        "# Sum\n\nFirst\n\n" + join(Words(80, "Line\n"), "\n") + "\nLast\n");
  ASSERT_EQ(judge({"statement", "--out", "made", "--pdf", "--lang", "en"}).status, 0);
  fs::remove(root() / "testdata/sum/statement.md");
  write("testdata/sum/statement.pdf", read("made/sum.pdf"));
  write("testdata/sum/statement.ru.md", "![](statement.pdf)");
  const Finished run = judge({"statement", "--out", "out", "--pdf"});
  EXPECT_TRUE(read("out/sum.en.pdf") == read("made/sum.pdf")) << run;
  EXPECT_THAT(text_in("out/booklet.en.pdf"), testing::ContainsRegex("Problems.*First.*Last"));
  EXPECT_THAT(read("out/sum.html"), HasSubstr("data:image/svg+xml"));
}

TEST_F(StatementPdf, ACharacterThatNoFontHasIsAnErrorAndNotABox) {
  write("testdata/sum/statement.md", "# Sum\n\n\U000DFFF0\n");
  const Finished run = judge({"statement", "--out", "out", "--pdf"});
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.err, HasSubstr("a font is missing"));
}

}  // namespace
}  // namespace judge
