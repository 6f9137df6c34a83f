#include "judge/course/testing.h"
#include "judge/tests/support/zip.h"

namespace judge {
namespace {

TEST_F(ReadCourse, KnowsMoodlesFoldersAndFlatNames) {
  write({{"CS1/Ana Silva_101_assignsubmission_file_/sum.c", c_main},
         {"CS1/Ana Silva_101_assignsubmission_onlinetext_/onlinetext.html", ""},
         {"CS1/Ana Silva_102_assignsubmission_file/Max.py.txt", ""},
         {"CS1/Bo_Chen_103_assignsubmission_file_my_sum.c", c_main}});
  EXPECT_THAT(read(), ElementsAre("Ana Silva 101 sum=sum.c ?onlinetext.html",
                                  "Ana Silva 102 max=Max.py.txt", "Bo_Chen 103 sum=my_sum.c"));
}

TEST_F(ReadCourse, KnowsCanvassResubmissionsAndRenamedHeaders) {
  write({{"silvaana_101_55_sum.c", "#include \"util.h\"\n" + c_main},
         {"silvaana_101_56_util.h", "old"},
         {"silvaana_LATE_101_70_sum-2.c", "#include \"util.h\"\n#include \"sha-256.h\"\n" + c_main},
         {"silvaana_LATE_101_71_util-2.h", "new"},
         {"silvaana_LATE_101_72_sha-256.h", ""},
         {"chenbo_LATE_102_text.html", ""}});
  EXPECT_THAT(read(),
              ElementsAre("chenbo 102 ?text.html late CHECK",
                          "silvaana 101 sum=sum-2.c[sha-256.h sum.c util.h] late <sum.c <util.h"));
  EXPECT_EQ(first_source().files.at("util.h"), "new");
  request.keep = Keep::best;
  EXPECT_EQ(read()[1],
            "silvaana 101 sum=sum.c[sum.c util.h] sum=sum-2.c[sha-256.h sum.c util.h] late");
  EXPECT_EQ(first_source().files.at("util.h"), "old");
}

TEST_F(ReadCourse, TheBestMayBeAnEarlierVersionUnderAnyName) {
  write(
      {{"ann/sum_v1/mine.py", "print(1)"}, {"ann/sum_v2/main.py", "print(2)"}, {"bo/sum.py", ""}});
  request.keep = Keep::best;
  EXPECT_EQ(read()[0], "ann sum=sum_v1/mine.py sum=sum_v2/main.py");
}

TEST_F(ReadCourse, KnowsRepositoriesHoweverTheyAreNamed) {
  write({{"hw-1-ann/src/sum.py", ""},
         {"hw-1-ann/.git/max.py", ""},
         {"hw-1-bo-c/sum/main.c", c_main},
         {"hw-1-cy/notes.pdf", ""}});
  const auto expected =
      ElementsAre("ann sum=src/sum.py", "bo-c sum=sum/main.c", "cy ?notes.pdf CHECK");
  EXPECT_THAT(read(), expected);
  EXPECT_THAT(read({"class/hw-1-ann", "class/hw-1-bo-c", "class/hw-1-cy"}), expected);
  EXPECT_THAT(read({"class/hw-1-bo-c"}), ElementsAre("hw-1-bo-c sum=sum/main.c"));
}

TEST_F(ReadCourse, KnowsFoldersByProblemAndFlatFiles) {
  write({{"sum/ann.py", ""},
         {"sum/max.py", ""},
         {"max/ann/a.c", c_main},
         {"bo_sum.py", ""},
         {"max-bo.py", ""},
         {"x.py", ""}});
  EXPECT_THAT(read(),
              ElementsAre("ann sum=sum/ann.py max=max/a.c", "bo sum=bo_sum.py max=max-bo.py",
                          HasSubstr("max sum=sum/max.py CHECK")));
  EXPECT_EQ(course.ignored.size(), 1U);
  EXPECT_THAT(first_source().units, ElementsAre("bo_sum.py"));
}

TEST_F(ReadCourse, AFlatFileThatFitsNoProblemIsNotedBesideItsStudent) {
  problems[1].hand_in.patterns = {"q2*"};
  use_roster("name\nAnn\nBo\nCy Oh\n");
  write({{"ann_sum.py", "1"},
         {"ann_sum (1).py", "2"},
         {"ann_q2.py", ""},
         {"ann_report.pdf", ""},
         {"bo_sum.py", ""},
         {"bo_max_final.py", ""},
         {"cy_oh_sum.pdf", ""}});
  EXPECT_THAT(read(), ElementsAre(HasSubstr("Ann sum=ann_sum (1).py max=ann_q2.py <ann_sum.py (/"),
                                  AllOf(HasSubstr("Bo sum=bo_sum.py CHECK"),
                                        HasSubstr("bo_max_final.py is not")),
                                  HasSubstr("Cy Oh CHECK")));
}

TEST_F(ReadCourse, ARepositorysFoldersAreNoStudents) {
  write({{"ann/src/sum.py", ""},
         {"ann/tests/test_sum.py", ""},
         {"bo/sum.py", ""},
         {"bo/lib/a.h", ""},
         {"bo/old/max.c", c_main},
         {"bo/tests/test_sum.py", ""}});
  EXPECT_THAT(read({"class/ann", "class/bo"}),
              ElementsAre(HasSubstr("ann sum=src/sum.py"), HasSubstr("bo sum=sum.py")));
  EXPECT_THAT(read({"class/ann"}), ElementsAre(HasSubstr("ann sum=src/sum.py")));
}

TEST_F(ReadCourse, AListBesideTheClassDoesNotMakeItOneStudent) {
  write({{"list.csv", ""}, {"work/ann/sum.py", ""}, {"work/bo/sum.py", ""}});
  EXPECT_THAT(read(), ElementsAre("ann sum=sum.py", "bo sum=sum.py"));
  EXPECT_EQ(course.ignored.size(), 1U);
}

TEST_F(ReadCourse, OneStudentsOddFilesCostNobodyElseTheirMarks) {
  write({{"ann/sum.c", "#include \"a.h\"\n#include \"b.h\"\n" + c_main},
         {"ann/a.h", "#include \"a.h/b.h\"\n"},
         {"bo/sum.py", ""},
         {"cy/sum.h", ""}});
  write_zip(folder.path() / "class/ann/a.h.zip", {{"b.h", ""}});
  EXPECT_THAT(read(), ElementsAre(HasSubstr("?sum.c CHECK (the files for sum cannot"),
                                  "bo sum=sum.py", "cy ?sum.h CHECK"));
}

TEST_F(ReadCourse, AStudentNamedMaxAndStarterCodeDoNotChangeTheLayout) {
  write({{"sum.py", ""}, {"Max/sum.py", ""}, {"ann/sum.py", ""}, {"bo/sum.py", ""}});
  EXPECT_THAT(read(), ElementsAre("ann sum=sum.py", "bo sum=sum.py", "Max sum=sum.py"));
}

TEST_F(ReadCourse, AStudentsOwnNamesDoNotPassForCanvass) {
  write({{"ann/lab_1_2_sum.c", c_main},
         {"ann/data/in_1_2_a.txt", ""},
         {"ann/data/out_2_2_a.txt", ""},
         {"bo/sum_2026_01_31.py", ""},
         {"bo/max_2026_01_31.py", ""}});
  EXPECT_THAT(read(), ElementsAre("ann sum=lab_1_2_sum.c ?data/in_1_2_a.txt ?data/out_2_2_a.txt",
                                  "bo sum=sum_2026_01_31.py max=max_2026_01_31.py"));
}

TEST_F(ReadCourse, AScriptThatImportsTheSolutionDoesNotTakeItsPlace) {
  write({{"ann/sum.py", ""},
         {"ann/plot_sum.py", "import sum"},
         {"bo/sum/sum.py", ""},
         {"bo/sum/main.py", "import sum"},
         {"cy/sum.py", ""},
         {"cy/test_sum.py", "import sum"},
         {"di/sum.py", ""},
         {"di/plot.py", "import sum"}});
  EXPECT_THAT(read(),
              ElementsAre("ann ?plot_sum.py ?sum.py CHECK", "bo sum=sum/main.py[main.py sum.py]",
                          "cy sum=sum.py ?test_sum.py", "di sum=sum.py RIVAL ?plot.py CHECK"));
}

TEST_F(ReadCourse, OpensArchivesWithinArchivesAndListsABadOne) {
  write_zip(folder.path() / "in.zip", {{"hw/sum.c", c_main}, {"__MACOSX/._sum.c", ""}});
  write_zip(folder.path() / "ann.zip", {{"in.zip", read_file(folder.path() / "in.zip")}});
  write_zip(folder.path() / "all.zip", {{"all/ann.zip", read_file(folder.path() / "ann.zip")},
                                        {"all/bo.7z", "junk"},
                                        {"all/cy/sum.c", "-> /etc/passwd"}});
  EXPECT_THAT(read({"all.zip"}),
              ElementsAre("ann sum=in/hw/sum.c", "bo ?bo.7z CHECK", "cy ?sum.c CHECK"));
}

TEST_F(ReadCourse, NeverGuessesBetweenFiles) {
  write({{"ann/sum.c", c_main},
         {"ann/sum.py", ""},
         {"bo/sum.py", "1"},
         {"bo/sum_final.py", "2"},
         {"cy/sum_max.py", ""},
         {"cy/summary.py", ""},
         {"cy/test_sum.py", ""},
         {"di/sum.py", "1"},
         {"di/copy/sum.py", "1"},
         {"di/old/sum.py", "2"},
         {"di/TheLargest.py", ""},
         {"ed/sum.py", "1"},
         {"ed/sum (2).py", "2"},
         {"ed/sum (10).py", "3"}});
  EXPECT_THAT(read(), ElementsAre("ann ?sum.c ?sum.py CHECK", "bo ?sum.py ?sum_final.py CHECK",
                                  "cy ?sum_max.py ?summary.py ?test_sum.py CHECK",
                                  "di sum=copy/sum.py RIVAL max=TheLargest.py ?old/sum.py ?sum.py",
                                  "ed sum=sum (10).py <sum (2).py <sum.py"));
  chosen = "*/bo/sum_final.py";
  EXPECT_EQ(read()[1], "bo sum=sum_final.py ?sum.py");
}

TEST_F(ReadCourse, AFileThatDisagreesWithItsFolderIsOnlyEverAPart) {
  write(
      {{"ann/sum/max_ann.py", ""}, {"bo/sum/a.py", "import find_max"}, {"bo/sum/find_max.py", ""}});
  EXPECT_THAT(read(),
              ElementsAre("ann ?sum/max_ann.py CHECK", "bo sum=sum/a.py[a.py find_max.py]"));
}

TEST_F(ReadCourse, ALaterDownloadReplacesAnEarlierOne) {
  write({{"a/ann/sum.c", c_main},
         {"a/ann/max.py", ""},
         {"a/bo/sum.py", "1"},
         {"b/ann/sum.py", ""},
         {"b/bo/sum.py", "2"}});
  EXPECT_THAT(read({"class/a", "class/b"}),
              ElementsAre("ann sum=sum.py max=max.py <sum.c", "bo sum=sum.py <sum.py"));
}

TEST_F(ReadCourse, ALaterDownloadMayHaveOneStudent) {
  write({{"a/ann/sum.c", c_main}, {"a/bo/sum.py", ""}, {"late/ann/sum.py", ""}});
  for (const char* const later : {"class/late", "class/late/ann"})
    EXPECT_THAT(read({"class/a", later}), ElementsAre("ann sum=sum.py <sum.c", "bo sum=sum.py"));
}

TEST_F(ReadCourse, KnowsWhenAnotherProgramMayBeTheOneThatWasMeant) {
  write({{"ann/sum/main.c", c_main},
         {"ann/sum/task.c", c_main + "// mine"},
         {"bo/sum.py", ""},
         {"bo/max.py", ""},
         {"bo/fixed.py", ""},
         {"cy/sum.py", ""},
         {"cy/sum.ipynb", ""},
         {"di/sum/solution.py", ""},
         {"di/sum/check.py", "import solution"},
         {"ed/sum.py", ""},
         {"ed/sum.pdf", ""},
         {"ed/max.c", "int max() {}"},
         {"ed/main.c", "int main() { max(); }"}});
  EXPECT_THAT(read(), ElementsAre("ann sum=sum/main.c RIVAL ?sum/task.c",
                                  "bo sum=sum.py RIVAL max=max.py RIVAL ?fixed.py",
                                  "cy sum=sum.py RIVAL ?sum.ipynb",
                                  HasSubstr("RIVAL (sum starts at sum/check.py"),
                                  "ed sum=sum.py max=main.c[main.c max.c] ?sum.pdf"));
}

TEST_F(ReadCourse, WhatAllWereGivenOrAToolMadeIsNobodysSolution) {
  for (const std::string name : {"ann", "bo", "cy"})
    write({{name + "/sum.py", ""}, {name + "/max.py", ""}, {name + "/run.py", ""}});
  write({{"di/env/site-packages/pip/max.py", ""}});
  EXPECT_THAT(read(), ElementsAre("ann sum=sum.py max=max.py ?run.py", Not(HasSubstr("RIVAL")),
                                  Not(HasSubstr("RIVAL")), "di ?env/site-packages"));
}

TEST_F(ReadCourse, TellsSectionsFromStudentsWithSeveralFolders) {
  write({{"s/A/ann/sum.py", ""},
         {"s/A/Li/sum.py", ""},
         {"s/B/bo/sum.py", ""},
         {"s/B/Li/max.py", ""},
         {"p/ann/one/sum.py", ""},
         {"p/ann/two/max.py", ""},
         {"p/bo/one/sum.py", ""},
         {"p/bo/two/max.py", ""}});
  const auto sections = ElementsAre("ann sum=sum.py", "bo sum=sum.py",
                                    HasSubstr("Li sum=sum.py max=max.py CHECK (several hand-ins"));
  EXPECT_THAT(read({"class/s"}), sections);
  EXPECT_THAT(read({"class/s/A", "class/s/B"}), sections);
  EXPECT_THAT(read({"class/p"}),
              ElementsAre("ann sum=one/sum.py max=two/max.py", "bo sum=one/sum.py max=two/max.py"));
}

TEST_F(ReadCourse, NumberedNamesMayBeNamesakes) {
  write({{"ann/sum.py", ""},
         {"ann (1)/sum.py", ""},
         {"team (1)/sum.py", ""},
         {"team (2)/sum.py", ""}});
  EXPECT_THAT(read(), ElementsAre("ann sum=sum.py <sum.py", HasSubstr("CHECK (several hand-ins")));
}

TEST_F(ReadCourse, OneSlipInANameDoesNotChangeTheLayout) {
  write({{"flat/ann_sum.py", ""},
         {"flat/Ann_max.py", ""},
         {"flat/bo_sum.py", ""},
         {"flat/sum.py", ""},
         {"by/sum/ann.py", ""},
         {"by/max/bo.py", ""},
         {"by/summ/bo.py", ""},
         {"by/summ/cy.py", ""}});
  EXPECT_THAT(read({"class/flat"}),
              ElementsAre("Ann sum=ann_sum.py max=Ann_max.py", "bo sum=bo_sum.py"));
  EXPECT_THAT(read({"class/by"}), ElementsAre(HasSubstr("ann sum=sum/ann.py CHECK"),
                                              HasSubstr("bo max=max/bo.py CHECK")));
  EXPECT_EQ(course.ignored.size(), 2U);
}

TEST_F(ReadCourse, ANameOfCanvassMayHaveUnderscores) {
  write({{"van_der_berg_late_1_50_sum.py", ""}, {"kim_2_51_my_sum.py", ""}});
  EXPECT_THAT(read(), ElementsAre("kim 2 sum=my_sum.py", "van_der_berg 1 sum=sum.py late"));
}

TEST_F(ReadCourse, CanvassTwoSignsOfAResubmissionMustAgree) {
  write({{"kim_1_50_sum-2.py", "1"}, {"kim_1_99_sum.py", "2"}});
  EXPECT_THAT(read(), ElementsAre("kim 1 ?sum-2.py ?sum.py CHECK"));
  chosen = "sum-2.py";
  EXPECT_THAT(read(), ElementsAre("kim 1 sum=sum-2.py ?sum.py"));
}

TEST_F(ReadCourse, WithOneProblemAnyNameDoesButAnothers) {
  others = {problems[1]};
  problems.pop_back();
  write({{"ann/homework.py", ""}, {"bo/max.py", ""}, {"cy/max.py", ""}, {"cy/q3.py", ""}});
  EXPECT_THAT(read(), ElementsAre("ann sum=homework.py", "bo ?max.py", "cy ?max.py ?q3.py CHECK"));
}

TEST_F(ReadCourse, UsesTheConfiguredPatterns) {
  problems[0].hand_in.patterns = {"q1*"};
  problems[1].hand_in.patterns = {"part2"};
  write({{"ann/Q1_ann.py", ""}, {"ann/part2/a.py", ""}, {"bo/q2.py", ""}});
  EXPECT_THAT(read(), ElementsAre("ann sum=Q1_ann.py max=part2/a.py", "bo ?q2.py CHECK"));
}

TEST_F(ReadCourse, AProgramTakesOnlyTheFilesThatItNeeds) {
  write({{"ann/sum.c", "#include \"Lib.h\"\n#include \"part.c\"\nint add(); int main() { add(); }"},
         {"ann/include/lib.h", ""},
         {"ann/part.c", ""},
         {"ann/a.c", "int add() { return 1; }"},
         {"ann/junk.c", "int unused() {"},
         {"ann/max.c", c_main},
         {"bo/sum/run.py", "import lib"},
         {"bo/sum/lib.py", ""},
         {"bo/max.py", "from p import m"},
         {"bo/p/m.py", ""},
         {"cy/Sum.java", "class Sum { void main() { Io.read(); } }"},
         {"cy/Io.java", "namespace N { class Io {} }"},
         {"cy/Max.java", "class Max { void main() {} }"},
         {"di/sum.c", "int sum() {}"},
         {"di/main.c", "int main() { sum(); }"}});
  EXPECT_THAT(
      read(),
      ElementsAre("ann sum=sum.c[Lib.h a.c part.c sum.c] RIVAL max=max.c RIVAL ?junk.c",
                  "bo sum=sum/run.py[lib.py run.py] max=max.py[max.py p/m.py]",
                  "cy sum=Sum.java[Io.java Sum.java] max=Max.java", "di sum=main.c[main.c sum.c]"));
  EXPECT_THAT(first_source().units, ElementsAre("sum.c", "a.c"));
}

TEST_F(ReadCourse, FindsTheModulesOfEachLanguage) {
  write({{"a/sum.js", "const io = require('./lib/io')"},
         {"a/lib/io.js", ""},
         {"b/sum.hs", "import qualified My.Io as Io"},
         {"b/My/Io.hs", ""},
         {"c/sum.pas", "Uses Math, MyIo; begin end."},
         {"c/myio.pas", ""},
         {"d/sum.go", "func main() { read() }"},
         {"d/io.go", "import (\"os\")\nfunc read() {}"}});
  EXPECT_THAT(read(), ElementsAre("a sum=sum.js[lib/io.js sum.js]", "b sum=sum.hs[My/Io.hs sum.hs]",
                                  "c sum=sum.pas[myio.pas sum.pas]", "d sum=sum.go[io.go sum.go]"));
}

TEST_F(ReadCourse, TakesOutputsFromTheirProblemsFolder) {
  problems[0].task.kind = OutputOnly{};
  problems[0].data.tests = {{"manual/a", fs::path()}, {"manual/b", fs::path()}};
  write({{"ann/sum/a.out", "1"},
         {"ann/sum/b.txt", "2"},
         {"ann/max.py", ""},
         {"bo/a.out", ""},
         {"bo/max.py", ""}});
  EXPECT_THAT(read(), ElementsAre("ann sum=sum/a.out[manual/a manual/b] max=max.py",
                                  "bo max=max.py ?a.out CHECK"));
}

TEST_F(ReadCourse, ALooseProgramGetsTheHelpersThatBearItsAuthorsName) {
  write({{"ann_sum.c", "#include \"ann_add.h\"\n#include \"io.h\"\nint main() { add(); }"},
         {"ann_add.h", ""},
         {"ann_io.h", ""},
         {"ann_add.c", "int add() {}"},
         {"bo_sum.py", "import bo_add"},
         {"bo_add.py", "import deep"},
         {"bo_deep.py", ""},
         {"cy_sum.java", "class Sum { void main() { Io.read(); } }"},
         {"cy_Io.java", "class Io {}"}});
  const auto expected = ElementsAre("ann sum=ann_sum.c[ann_add.c ann_add.h ann_sum.c io.h]",
                                    "bo sum=bo_sum.py[bo_add.py bo_sum.py deep.py]",
                                    "cy sum=cy_sum.java[cy_Io.java cy_sum.java]");
  EXPECT_THAT(read(), expected);
  EXPECT_THAT(course.ignored, IsEmpty());
  problems.pop_back();
  EXPECT_THAT(read(), expected);
}

TEST_F(ReadCourse, ALooseProgramNeverGetsAClassmatesFile) {
  write({{"sum/ann.py", "import bo"},
         {"sum/bo.py", ""},
         {"sum/cy.c", "#include \"util.h\"\n#include \"bo.h\"\n" + c_main},
         {"sum/util.h", ""},
         {"sum/bo.h", ""},
         {"sum/di.py", "import di_lee"},
         {"sum/di_lee.py", ""}});
  problems.pop_back();
  EXPECT_THAT(read(), ElementsAre(HasSubstr("ann sum=sum/ann.py RIVAL (ann.py uses bo.py"),
                                  HasSubstr("bo sum=sum/bo.py ("),
                                  HasSubstr("cy sum=sum/cy.c[cy.c util.h] RIVAL"),
                                  HasSubstr("di sum=sum/di.py[di.py di_lee.py] CHECK")));
}

TEST_F(ReadCourse, AWordOfAProblemsOwnNameSetsNoFileAside) {
  problems[0].id = "blood_test";
  problems[1].hand_in.patterns = {"test1_q2*"};
  write({{"ann/ann_blood_test.py", ""},
         {"ann/test1_q2_ann.py", ""},
         {"bo/blood_test.py", ""},
         {"bo/test_blood_test.py", "1"},
         {"bo/test1_q2.py", ""},
         {"bo/test1_q2_test.py", "1"}});
  EXPECT_THAT(
      read(),
      ElementsAre("ann blood_test=ann_blood_test.py max=test1_q2_ann.py",
                  "bo blood_test=blood_test.py RIVAL max=test1_q2.py RIVAL ?test1_q2_test.py "
                  "?test_blood_test.py"));
}

TEST_F(ReadCourse, AProgramTakesPartsThatItDoesNotCallByName) {
  write({{"a/sum.c", "extern int n; int main() { return n; }"},
         {"a/n.c", "int n = 0;"},
         {"b/sum.c", "#include \"n.h\"\n" + c_main},
         {"b/n.h", ""},
         {"b/ops.c", "#include \"n.h\"\nN operator+(N a, N b) {}"},
         {"c/sum.go", "func main() {}"},
         {"c/up.go", "func init() {}\nfunc (this H) Len() {}"},
         {"d/sum.c", "partial class S { void Main() { x.Twice(); } }"},
         {"d/more.c", "partial class S {}"},
         {"d/ext.c", "static class E { static int Twice(this int a) {} }"},
         {"e/sum.pas", "{$I+}{$i a.inc}"},
         {"e/a.inc", ""},
         {"f/sum.js", "require('./a.json')"},
         {"f/a.json", ""}});
  EXPECT_THAT(
      read(),
      ElementsAre(
          "a sum=sum.c[n.c sum.c]",
          "b sum=sum.c[n.h ops.c sum.c] RIVAL (sum.c is built with ops.c, which it may not need)",
          HasSubstr("[sum.go up.go] RIVAL"), HasSubstr("[ext.c more.c sum.c] RIVAL"),
          "e sum=sum.pas[a.inc sum.pas]", "f sum=sum.js[a.json sum.js]"));
}

TEST_F(ReadCourse, AFileThatWasLeftOutOrSetAsideMayHaveCostMarks) {
  write({{"a/sum.c", c_main},
         {"a/part.c", "N operator+(N a, N b) {}"},
         {"b/sum.py", "open('table.dat')"},
         {"b/table.dat", ""},
         {"c/sum.py", "# TODO"},
         {"c/starter/sum.py", "print(3)"},
         {"d/sum.py", ""},
         {"d/test_sum.py", "import sum"},
         {"d/table.dat", "1"}});
  EXPECT_THAT(read(), ElementsAre(HasSubstr("a sum=sum.c RIVAL"), HasSubstr("b sum=sum.py RIVAL"),
                                  HasSubstr("c sum=sum.py RIVAL"), Not(HasSubstr("RIVAL"))));
  chosen = "*.c";
  EXPECT_THAT(read().front(), HasSubstr("sum.c[part.c sum.c] RIVAL"));
}

TEST_F(ReadCourse, ALoneStudentIsNamedAfterTheirFolder) {
  problems.resize(1);
  write({{"one/ana/stack.py", "x = 1\n"},
         {"two/ana/src/stack.py", "import node\n"},
         {"two/ana/src/node.py", "x = 1\n"},
         {"header/ana/greet.h", "int f();\n"}});
  for (const std::string download : {"one", "two", "header"})
    EXPECT_THAT(read({"class/" + download}), ElementsAre(testing::StartsWith("ana "))) << download;
}

TEST_F(ReadCourse, AZippedFolderOfLooseFilesIsStillAClass) {
  problems.resize(1);
  write({{"one/lab/ana_sum.c", c_main}, {"two/lab/ana.c", c_main}, {"two/lab/bo.c", c_main}});
  EXPECT_THAT(read({"class/one"}), ElementsAre("ana sum=ana_sum.c"));
  EXPECT_THAT(read({"class/two"}), ElementsAre("ana sum=ana.c", "bo sum=bo.c"));
}

}  // namespace
}  // namespace judge
