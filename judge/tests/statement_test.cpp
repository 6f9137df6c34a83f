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
                                {"statement/problem.en.tex", "\\problemname{Echo}"},
                                {"statement/problem.sv.md", "Högst {{most}}.\n\n{{nextsample}}"},
                                {"data/sample/1.in", "hidden\n"},
                                {"data/sample/1.in.statement", "shown\n"},
                                {"data/sample/1.ans", "2\n"},
                                {"data/secret/1.in", "1\n"},
                                {"data/secret/1.ans", "1\n"}});
  const Finished run = judge({"statement", "./echo", "--out", "out"});
  EXPECT_THAT(run.err, HasSubstr("problem.en.tex is left out")) << run;
  EXPECT_THAT(read("out/echo.html"), AllOf(HasSubstr("<h1>Eko</h1>"), HasSubstr("Högst 17."),
                                           HasSubstr("3 s"), HasSubstr("<code>shown<")));

  ASSERT_EQ(judge({"import", "./echo", "--id", "copy"}).status, 0);
  EXPECT_EQ(judge({"statement", "copy", "--out", "out"}).err, "");
  EXPECT_EQ(read("out/copy.html"), read("out/echo.html"));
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
  environment = {"PATH=" + root().native()};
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
Say #read("main.typ") *a* **b** ~~c~~ <u>d</u> `e` 10^9 [f](https://example.org)[^1]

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
  EXPECT_THAT(text_in("out/sum.pdf"),
              AllOf(HasSubstr("Say #read(\"main.typ\")"), HasSubstr("The caption"),
                    HasSubstr("Input Output 1 2 3"), HasSubstr("The note.")));
  EXPECT_THAT(text_in("out/booklet.pdf"), AllOf(HasSubstr("Round #1"), HasSubstr("A. Sum")));
  EXPECT_THAT(text_in("out/booklet.ru.pdf"), HasSubstr("A. Сумма"));

  const std::string first = read("out/sum.pdf");
  ASSERT_EQ(judge({"statement", "--out", "out", "--pdf", "--lang", "en"}).status, 0);
  EXPECT_TRUE(read("out/sum.pdf") == first);
}

TEST_F(StatementPdf, ACharacterThatNoFontHasIsAnErrorAndNotABox) {
  write("testdata/sum/statement.md", "# Sum\n\n\U000DFFF0\n");
  const Finished run = judge({"statement", "--out", "out", "--pdf"});
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.err, HasSubstr("a font is missing"));
}

}  // namespace
}  // namespace judge
