#include "judge/problem/statement/testing.h"

namespace judge {
namespace {

class Latex : public Statements {
 protected:
  Latex() { file_ = "statement.tex"; }
};

TEST_F(Latex, HasATitleSectionsInItsLanguageAndSamples) {
  show_samples();
  const std::string text =
      "\\problemname{The $k$ ears}\n\\begin{Input}a\\end{Input}\n\\OutputFile b\n\\nextsample c";
  EXPECT_EQ(read(text).title, "The k ears");
  EXPECT_THAT(outline(text),
              ElementsAre("Input", "a", "Output", "b", "Example 1", "c", "Example 2"));
  EXPECT_THAT(html_page(read(text, "fr")), HasSubstr("<h2>Entrée</h2>"));
  EXPECT_EQ(warnings(text), "");
}

TEST_F(Latex, NamesWorkInProseFormulasAndCode) {
  problem_.statement.constants["most"] = std::string("10^2");
  EXPECT_EQ(
      as_markdown(
          R"({{small.n.max}} $2^\constant{small.n.max} \le {{n.max}}^2 < \constant{most}$ \verb|{{n.max}}| \textbf{{a}})"),
      "200 $2^{200} \\le {(3 \\cdot 10^{5})}^2 < 10^2$ `300000` **a**\n");
  EXPECT_THAT(error("% a\n\\constant{least}"),
              HasSubstr("statement.tex:2: unknown name {{least}}"));
}

TEST_F(Latex, CodeStaysAsTypedAndProseGetsItsLigatures) {
  EXPECT_EQ(
      html(R"(\t{--a 'b' << –} \verb@%c@ <<d>> -- \bf{e} f\quad g)"),
      "<p><code>--a 'b' &lt;&lt; –</code> <code>%c</code> «d» – <strong>e</strong> f\u2003g</p>");
  EXPECT_EQ(as_markdown(R"(\texttt{a[$i_1$]} $\texttt{b}\quad c\;d$)"),
            "`a[`$i_1$`]` $\\texttt{b}\\quad c\\;d$\n");
}

TEST_F(Latex, HiddenTextReachesNoOutput) {
  for (const std::string hidden :
       {"% SECRET", R"(\iffalse SECRET \ifx a \else SECRET \fi \input{lost} \fi)",
        R"(\iffalse SECRET \else b \fi)", "\\begin{comment}\nSECRET\n\\end{comment}",
        R"(\begin{solution}SECRET\end{solution})", "$b % SECRET\n$", R"(\phantom{SECRET})",
        R"($a\phantom{SECRET}\color{white}SECRET$)",
        R"(\iffalse\iftoggle{a}{SECRET}{}\newif\ifb\fi)",
        R"(\exmp{1}{2}\newif\ifsol\ifsol\exmp{SECRET}{3}\fi\exmp{4}{5})",
        R"(\newcommand{\note}[1]{}\note{SECRET})"}) {
    const Statement statement = read("a\n" + hidden + "\nz\\%");
    EXPECT_THAT(html_page(statement), AllOf(Not(HasSubstr("SECRET")), HasSubstr("z%"))) << hidden;
    EXPECT_THAT(statement.warnings, IsEmpty()) << hidden;
  }
  EXPECT_THAT(error("a\n\\if0 SECRET \\fi"),
              HasSubstr(":2: judge cannot tell what \\if hides here"));
}

TEST_F(Latex, NothingVanishesWithoutAWarning) {
  for (const auto& [text, warning] : std::map<std::string, std::string>{
           {R"(\shout{b})", R"(\shout{b} is left out)"},
           {R"(\begin{tikzpicture}\node{b};\end{tikzpicture})", "the tikzpicture is left out"},
           {R"(\begin{odd}b\end{odd})", "\\begin{odd} is unknown"},
           {R"(\begin{tabular}{l}b & c \\ \hline\end{tabular}\author{marmot})",
            "left out text with"},
           {R"(\cite{knuth})", "{knuth} is left out"},
           {R"(\relax 100)", "100"},
           {R"(\begin{enumerate}[start=0]\item b\end{enumerate})", "numbered 1, 2, 3"},
           {R"(\begin{equation}b\end{equation})", "no numbers"},
           {R"(\begin{abstract}marmot\end{abstract})", R"(left out text with "marmot")"}})
    EXPECT_THAT(warnings("% note\na\n" + text),
                AllOf(HasSubstr("statement.tex:3: "), HasSubstr(warning)))
        << text;
}

TEST_F(Latex, ItemsKeepTheirLabelsAndFiguresTheirCaptions) {
  EXPECT_THAT(html(R"(\begin{itemize}\item[Rule 1] a\end{itemize})"),
              AllOf(HasSubstr("<ul class=\"plain\">"), HasSubstr("<strong>Rule 1</strong> a")));
  EXPECT_THAT(html(R"(\begin{enumerate}[(a)]\item a\end{enumerate})"),
              HasSubstr("<ol type=\"a\">"));
  add_file("a.png", "\x89PNG");
  EXPECT_EQ(
      html(R"(See \ref{b}. \illustration{0.3}{a.png}{Photo}
      \begin{figure}[h]\begin{minipage}{0.5\textwidth}\includegraphics[width=0.8\linewidth]{a}\caption{A}\end{minipage}
      \includegraphics{a}\caption{B}\label{b}\end{figure})"),
      R"(<p>See 2.</p><figure><img alt="" src="a.png" width="30%"/><figcaption>Photo</figcaption></figure>)"
      R"(<figure><img alt="" src="a.png" width="40%"/><figcaption>Figure 1: A</figcaption></figure>)"
      R"(<figure><img alt="" src="a.png"/><figcaption>Figure 2: B</figcaption></figure>)");
}

TEST_F(Latex, ItsOwnDefinitionsReplaceOurs) {
  EXPECT_EQ(
      html(
          R"(\newcommand{\t}{time}\newenvironment{warning}{!}{!}\t{} \begin{warning}a\end{warning})"),
      "<p>time !a!</p>");
}

TEST_F(Latex, SamplesThatItGivesReplaceTheTests) {
  show_samples();
  add_file("example.01", "50%\n");
  const std::string page = html("\\exmpfile{example.01}{example.01}%\n\\exmp{\n1 2\na\\_b\n}{3}");
  EXPECT_THAT(page, AllOf(HasSubstr("<code>50%</code>"), HasSubstr("<code>1 2\na_b</code>"),
                          Not(HasSubstr("900"))));
}

TEST_F(Latex, TakesInFilesOnlyFromTheProblemsFolder) {
  add_file("parts/a.tex", "b\n\\shout{c}\n");
  add_file("code.py", "print(5 % 2)\n");
  const std::string text = "a \\input{parts/a}\n\\verbatiminput{code.py}";
  EXPECT_EQ(html(text), "<p>a b</p><pre><code>print(5 % 2)</code></pre>");
  EXPECT_THAT(warnings(text), HasSubstr("parts/a.tex:2: \\shout"));

  const std::string other = scratch_.path() / "other.tex";
  write_file(other, "SECRET");
  fs::create_symlink(other, problem_.origin.workspace->folder / "link.tex");
  for (const std::string& command :
       {std::string("\\input{../other}"), "\\lstinputlisting{" + other + "}",
        std::string("\\include{link}"), std::string("\\exmpfile{link.tex}{link.tex}")})
    EXPECT_THAT(error(command), HasSubstr("is outside the problem's folder")) << command;
  EXPECT_THAT(error("\\subfile{" + other + "}"), HasSubstr("cannot be taken in that way"));
  EXPECT_THAT(error("\\input{statement}"), HasSubstr("more than 16 deep"));
}

TEST_F(Latex, ASlipIsReportedWithItsLine) {
  EXPECT_THAT(error("% a\n\\textbf{b\n\nc"), HasSubstr("statement.tex:2: this { has no partner"));
  EXPECT_THAT(error("$a$\n$5\n\nc $d$ }"), HasSubstr("statement.tex:2: this $ has no partner"));
  EXPECT_THAT(error("a\n\\end{center}"), HasSubstr("statement.tex:2: pandoc cannot read this"));
  EXPECT_THAT(error("\\newenvironment{jury}{\\iffalse}{\\fi}"),
              HasSubstr(":1: judge cannot tell where"));
  EXPECT_THAT(error("a\n\\iffalse b"), HasSubstr(":2: judge cannot tell where"));
}

TEST_F(Latex, ANumberOrABracketAfterACommandIsText) {
  for (const std::string before :
       {R"(\begin{figure}a\end{figure})", R"(\begin{Output}a\end{Output})",
        R"(\begin{minipage}{3cm}a\end{minipage})", R"(a\\)", R"(a\par)", R"(a\\[2pt])",
        R"(\noindent)"}) {
    for (const std::string text : {"100 people", "-1 or", "[a, b] is"})
      EXPECT_THAT(html(std::string(before).append("\n").append(text)), HasSubstr(text)) << before;
  }
  EXPECT_THAT(html(R"(\begin{tabular}{ll} a & b \\ \hline [1, 9] & \makecell{c\\d} \end{tabular})"),
              testing::ContainsRegex(R"(>\[1, 9\]</td><td[^>]*>c<br/>d</td></tr></table>)"));
}

TEST_F(Latex, EveryKindOfCodeKeepsItsSigns) {
  for (const std::string code :
       {"{\\tt --a `b`}", "\\texttt{--a `b`}", "\\lstinline|--a `b`|", "\\mintinline{c}{--a `b`}",
        "\\begin{alltt}\n--a `b`\n\\end{alltt}"})
    EXPECT_THAT(html(code), HasSubstr("<code>--a `b`</code>")) << code;
}

TEST_F(Latex, ACommentJoinsItsLineToTheNext) {
  EXPECT_EQ(html("10% a\n  00\n% b\nc %\n\nd"), "<p>1000 c</p><p>d</p>");
}

TEST_F(Latex, AnItemWithALabelTakesNoNumber) {
  EXPECT_THAT(outline(R"(\begin{enumerate}\item a\item[*] b\item c\end{enumerate})"),
              ElementsAre("1. a\u2060* b2. c"));
}

TEST_F(Latex, AConstantIsNoComment) {
  problem_.statement.constants = {{"share", "50%"}, {"most", Number{UINT64_MAX}}};
  EXPECT_EQ(html(R"(\constant{share} of \verb|{{most}}|)"),
            "<p>50% of <code>18446744073709551615</code></p>");
  EXPECT_EQ(latex("$2{{n.max}}$ $$$a$$$"), "$2{(3 \\cdot 10^{5})}$ $a$\n");
}

}  // namespace
}  // namespace judge
