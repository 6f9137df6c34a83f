#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

class JavaPrograms : public ProjectTest {
 protected:
  void SetUp() override {
    if (!find_on_path("javac")) GTEST_SKIP() << "javac is not installed";
  }

  Json graded(const std::string& text) const {
    return score("x.java", text, {"--tests", "sample"});
  }

  const std::string right_ =
      " { public static void main(String[] a) { System.out.println(3); } }\n";
  const std::string wrong_ = " { public static void main(String[] a) {} }\n";
};

TEST_F(JavaPrograms, AnInheritedMainCounts) {
  const std::string classes = "class A" + wrong_ + "class Base" + right_;
  EXPECT_EQ(graded(classes + "public class Z extends Base {}")["verdict"], "AC");
  EXPECT_EQ(graded("class Base" + right_ + "class A extends Base {}")["verdict"], "AC");
}

TEST_F(JavaPrograms, TwoMainsThatNothingTellsApartAreRefused) {
  EXPECT_THAT(graded("class A" + wrong_ + "class B" + right_)["message"].get<std::string>(),
              HasSubstr("A, B; rename that one to Main"));
}

TEST_F(JavaPrograms, AnInstanceMainRunsExactlyWhereTheJdkAllowsIt) {
  const int version = std::stoi(run_outside({"javac", "--version"}).output.substr(6));
  EXPECT_EQ(graded("class A { void main() { System.out.println(3); } }")["verdict"],
            version >= 25 ? "AC" : "CE");
  EXPECT_EQ(graded("class A { void main() {} } class B" + right_)["verdict"], "AC");
}

TEST_F(JavaPrograms, OnlyPythonDeclaresAnEncodingInAComment) {
  EXPECT_EQ(graded("// coding: caf\xE9\nclass A" + right_)["verdict"], "AC");
  const std::string sum = "print(sum(map(int, input().split())))";
  EXPECT_EQ(score("a.py", "# happy coding, caf\xE9\n" + sum)["verdict"], "AC");
  EXPECT_EQ(score("a.py", "#\n# coding=latin-1\nassert ord('\xE9') == 233\n" + sum)["verdict"],
            "AC");
}

using Building = ProjectTest;

TEST_F(Building, AFileThatWasLeftOutIsNamed) {
  write_files(root(), {{"common.h", ""}});
  const Json result = score("subs/a.c", "#include \"../common.h\"\n" + c_solution());
  EXPECT_THAT(result["message"].get<std::string>(), HasSubstr("judge left out ../common.h"));
}

TEST_F(Building, TheLimitOnACompilersFilesIsNamed) {
  const Json result = score("a.c", "int big[80000000] = {1};\n" + c_solution());
  EXPECT_THAT(result["message"].get<std::string>(), HasSubstr("judge's limit of 256 MiB"));
}

TEST_F(Building, ThePreferredLanguageLeavesTheTestsAlone) {
  if (!find_on_path("pypy3")) GTEST_SKIP() << "pypy3 is not installed";
  write("generators/sum/which.py", "import sys\nprint(1, len(sys.implementation.name))");
  write("generators/sum/recipes.txt", "small which\n");
  write("solutions/sum/accepted/a.py", "print(sum(map(int, input().split())))");
  configure(R"({"reference": "accepted/a.py"})");
  ASSERT_EQ(judge({"gen", "--update"}).status, 0);
  const Finished run = judge({"run", "--language", "pypy", "--json"});
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_EQ(run.json()["results"][0]["language"], "pypy");
}

using FolderOfPython = ProjectTest;

TEST_F(FolderOfPython, NeitherAnOldCopyNorAVirtualEnvironmentStartsIt) {
  write_files(root() / "ann", {{"solution.py", "print(sum(map(int, input().split())))\n"},
                               {"venv/pyvenv.cfg", ""},
                               {"venv/lib/__main__.py", "print(0)\n"}});
  const auto result = [&] {
    return judge({"score", "sum", "ann", "--whole-folders", "--json"}).json()["results"][0];
  };
  EXPECT_EQ(result()["score"], 100);
  write("ann/old/main.py", "print(0)\n");
  EXPECT_THAT(result().value("message", ""), HasSubstr("cannot tell which file starts"));
  write("ann/scratch.c", "");
  EXPECT_THAT(result().value("message", ""), HasSubstr("in several languages"));
}

}  // namespace
}  // namespace judge
