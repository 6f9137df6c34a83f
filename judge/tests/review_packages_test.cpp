#include "judge/tests/review_fixture.h"
#include "judge/tests/support/zip.h"

namespace judge {
namespace {

using testing::Pair;
using testing::StartsWith;

// A repository with no config.json, and a Kattis package in day1/sum.
class ReviewOfPackages : public ReviewTest {
 protected:
  ReviewOfPackages() {
    fs::remove_all(root());
    write("contest.yaml", "");
    write("lib/add.h", "#define ADD(a, b) ((a) + (b))\n");
    write_files(root() / "day1/sum", kattis);
  }

  void SetUp() override { git({"init", "--quiet", "--initial-branch=main"}); }

  std::map<std::string, std::string> remarks_on(const FileTree& changes, int status,
                                                const Words& options = {}) {
    git({"checkout", "--quiet", "main"});
    git({"checkout", "--quiet", "-B", "proposal"});
    for (const auto& [name, content] : changes) {
      fs::remove(root() / name);
      if (content.starts_with("-> ")) {
        fs::create_symlink(content.substr(3), root() / name);
      } else if (content != "gone") {
        write(name, content);
      }
    }
    commit();
    return remarks(status, "HEAD", options);
  }

  const FileTree kattis{
      {"problem.yaml", "problem_format_version: 2025-09\nname: Sum\nlimits:\n  time_limit: 2\n"},
      {"data/secret/1.in", "1 2\n"},
      {"data/secret/1.ans", "3\n"},
      {"data/secret/2.in", "20 2\n"},
      {"data/secret/2.ans", "22\n"},
      {"input_validators/v.c",
       "#include <stdio.h>\nint main() { int a; return scanf(\"%d\", &a) == 1 && a < 99 ? 42 : 43; "
       "}"},
      {"submissions/accepted/a.c", c_solution()},
      {"submissions/wrong_answer/small.c", wrong}};
};

TEST_F(ReviewOfPackages, HoldsANewSolutionToItsFolder) {
  commit();
  const std::string right = "day1/sum/submissions/accepted/b.c";
  EXPECT_THAT(remarks_on({{right, "// Again.\n" + c_solution()}, {"README.md", ""}}, 0),
              ElementsAre(Pair(right, StartsWith("passed"))));
  EXPECT_THAT(remarks_on({{right, wrong}}, 1),
              ElementsAre(Pair(right, StartsWith("failed: gets WA on secret/2"))));
  EXPECT_EQ(report["results"][0]["problem"], "day1/sum");
  EXPECT_THAT(
      remarks_on({{"day1/sum/submissions/loose.c", wrong},
                  {"day1/sum/submissions/accepted/a.cobol", ""},
                  {"day1/sun/submissions/accepted/a.c", wrong}},
                 3),
      ElementsAre(Pair(HasSubstr("a.cobol"), StartsWith("unjudged")),
                  Pair(HasSubstr("loose.c"), StartsWith("failed: it is among the solutions")),
                  Pair(HasSubstr("sun/"), StartsWith("failed: it is placed like"))));
}

TEST_F(ReviewOfPackages, HoldsEverySolutionToItsPromiseOnChangedTests) {
  commit();
  const std::string data = "day1/sum/data/secret/";
  EXPECT_THAT(remarks_on({{data + "3.in", "4 4\n"}, {data + "3.ans", "8\n"}}, 0),
              ElementsAre(Pair("day1/sum",
                               "passed: once merged, 2 of 2 solutions with a promise keep it")));
  EXPECT_THAT(remarks_on({{data + "1.ans", "4\n"}}, 1)["day1/sum"],
              HasSubstr("accepted/a.c gets WA on secret/1"));
  EXPECT_THAT(remarks_on({{data + "2.in", "gone"}, {data + "2.ans", "gone"}}, 1)["day1/sum"],
              HasSubstr("small.c gets WA on no test"));
  EXPECT_THAT(remarks_on({{data + "3.in", "100 0\n"}, {data + "3.ans", "100\n"}}, 1)["day1/sum"],
              HasSubstr("is not a legal input"));
  EXPECT_THAT(remarks_on({{data + "1.ans", "4\n"}, {"day1/sum/submissions/accepted/a.c", "gone"}},
                         1)["day1/sum"],
              HasSubstr("no solution has to pass"));
  EXPECT_THAT(remarks_on({{"day1/sum/problem.yaml", "limits: ["}}, 1)["day1/sum"],
              StartsWith("failed: once merged"));
}

TEST_F(ReviewOfPackages, FollowsLinksAndHeadersOnlyWithinTheRepository) {
  write("day1/sum/submissions/accepted/a.c",
        "#include \"../../../../lib/add.h\"\n" + c_solution(R"(printf("%d\n", ADD(a, b));)"));
  commit();
  EXPECT_THAT(
      remarks_on({{"lib/add.h", "#define ADD(a, b) 3\n"}}, 1),
      ElementsAre(Pair("day1/sum/submissions/accepted/a.c", StartsWith("failed: gets WA"))));
  const std::string data = "day1/sum/data/secret/";
  EXPECT_THAT(remarks_on({{data + "3.in", "-> 1.in"}, {data + "3.ans", "-> 1.ans"}}, 0)["day1/sum"],
              StartsWith("passed"));
  EXPECT_THAT(remarks_on({{data + "3.in", "-> /etc/passwd"}}, 1)[data + "3.in"],
              StartsWith("failed: it is a link"));
}

TEST_F(ReviewOfPackages, TakesANewProblemsOwnTestsOnlyIfAsked) {
  commit();
  FileTree added;
  for (const auto& [name, content] : kattis) added["day2/" + name] = content;
  EXPECT_THAT(remarks_on(added, 1)["day2/submissions/accepted/a.c"], HasSubstr("--new-problems"));
  EXPECT_THAT(remarks_on(added, 0, {"--new-problems"})["day2/submissions/accepted/a.c"],
              StartsWith("passed"));
  const std::string reader = "day2/submissions/accepted/t.c";
  added[reader] = "#include \"../../data/secret/2.in\"\n";
  EXPECT_THAT(remarks_on(added, 1, {"--new-problems"})[reader], HasSubstr("a test's file"));
}

TEST_F(ReviewOfPackages, TakesPromisesFromAFormatsOwnList) {
  const std::string info = "timelimit = 2\n[[tests]]\nname = 'example.in'\nnumber = 1\n";
  const std::string listed = "[[solutions]]\nname = 'b.cpp'\n";
  write_files(root() / "lc", {{"info.toml", info},
                              {"gen/example_00.in", "20 2\n"},
                              {"sol/correct.cpp", c_solution()},
                              {"verifier.cpp", "int main() {}"},
                              {"checker.cpp", R"(#include <cstdio>
                                 int main(int, char** v) { int a = 0, b = 1;
                                   fscanf(fopen(v[2], "r"), "%d", &a);
                                   fscanf(fopen(v[3], "r"), "%d", &b); return a != b; })"},
                              {"testlib.h", ""}});
  commit();
  EXPECT_THAT(remarks_on({{"lc/sol/b.cpp", wrong}}, 1)["lc/sol/b.cpp"],
              StartsWith("failed: it is among the solutions"));
  EXPECT_THAT(
      remarks_on({{"lc/sol/b.cpp", wrong}, {"lc/info.toml", info + listed}}, 1)["lc/sol/b.cpp"],
      StartsWith("failed: gets WA"));
  EXPECT_THAT(
      remarks_on({{"lc/sol/b.cpp", wrong}, {"lc/info.toml", info + listed + "expect = 'WA'\n"}},
                 0)["lc/sol/b.cpp"],
      StartsWith("passed"));
  EXPECT_THAT(remarks_on({{"lc/info.toml", "gone"}, {"lc/info.tml", info}}, 1)["lc"],
              HasSubstr("its solutions stay"));
}

TEST_F(ReviewOfPackages, LooksIntoAnArchive) {
  const auto zipped = [&](const FileTree& files) {
    const TempDir folder;
    write_zip(folder.path() / "a.zip", {files.begin(), files.end()});
    return read_file(folder.path() / "a.zip");
  };
  write("sum.zip", zipped(kattis));
  commit();
  FileTree changed = kattis;
  changed["submissions/accepted/a.c"] = wrong;
  EXPECT_THAT(remarks_on({{"sum.zip", zipped(changed)}}, 1)["sum.zip/submissions/accepted/a.c"],
              StartsWith("failed: gets WA"));
}

TEST_F(ReviewOfPackages, NeitherHidesAProjectNorIsHiddenByOne) {
  write("inner/config.json", R"({"problems": {}})");
  commit();
  EXPECT_THAT(remarks_on({{"inner/solutions/a/accepted/a.c", wrong}}, 3),
              ElementsAre(Pair("inner", HasSubstr("-C inner"))));
  git({"checkout", "--quiet", "main"});
  ASSERT_EQ(judge({"init", "--empty"}).status, 0);
  commit();
  const std::string solution = "day1/sum/submissions/accepted/b.c";
  EXPECT_THAT(remarks_on({{solution, wrong}}, 1),
              ElementsAre(Pair(solution, StartsWith("failed"))));
}

TEST_F(ReviewOfPackages, NoTrickLetsAWrongSolutionIntoAccepted) {
  commit();
  const std::string folder = "day1/sum/submissions/";
  const std::string added = folder + "accepted/b.c";
  const std::string loosened =
      "accepted:\n  permitted: [AC, WA]\naccepted/a.c:\n  permitted: [AC]\n";
  EXPECT_THAT(remarks_on({{added, wrong}, {folder + "submissions.yaml", loosened}}, 1)[added],
              StartsWith("failed: gets WA"));
  EXPECT_THAT(remarks_on({{added, wrong}, {"day1/config.json", "{}"}, {"day1/testdata/a.md", ""}},
                         1)[added],
              StartsWith("failed: gets WA"));
  EXPECT_THAT(remarks_on({{folder + "acepted/b.c", wrong}}, 1)[folder + "acepted/b.c"],
              HasSubstr(R"(did you mean "accepted")"));
  EXPECT_THAT(remarks_on({{added, "#include \"../../data/secret/2.in\"\n"}}, 1)[added],
              HasSubstr("a test's file"));
  EXPECT_THAT(report.dump(), Not(HasSubstr("20 2")));
}

TEST_F(ReviewOfPackages, NoticesSharedSettingsAndASolutionThatGoesWithItsTest) {
  fs::rename(root() / "day1/sum/problem.yaml", root() / "shared.yaml");
  fs::create_symlink("../../shared.yaml", root() / "day1/sum/problem.yaml");
  commit();
  EXPECT_THAT(
      remarks_on({{"shared.yaml", kattis.at("problem.yaml") + "  memory: 99\n"}}, 0)["day1/sum"],
      StartsWith("passed: once merged"));
  EXPECT_THAT(
      remarks_on({{"day1/sum/data/secret/2.in", "gone"},
                  {"day1/sum/data/secret/2.ans", "gone"},
                  {"day1/sum/submissions/wrong_answer/small.c", "gone"}},
                 0)["day1/sum"],
      HasSubstr(
          "warning: wrong_answer/small.c is removed, and on the changed problem it gets WA on no"));
}

TEST_F(ReviewOfPackages, HidingTheTestsBreaksNoPromiseOfAMessage) {
  write("day1/sum/submissions/submissions.yaml", "wrong_answer/small.c:\n  message: expected\n");
  commit();
  const std::string data = "day1/sum/data/secret/";
  EXPECT_THAT(remarks_on({{data + "3.in", "4 4\n"}, {data + "3.ans", "8\n"}}, 0, {"--hide-tests"}),
              ElementsAre(Pair("day1/sum", StartsWith("passed"))));
}

TEST_F(ReviewOfPackages, TellsANoteOrAnOddNameFromASolution) {
  commit();
  const std::string folder = "day1/sum/submissions/accepted/";
  EXPECT_THAT(remarks_on({{folder + "README.md", "a"}, {folder + ".DS_Store", "a"}}, 0),
              testing::IsEmpty());
  EXPECT_THAT(remarks_on({{folder + "todo.cxx", wrong}}, 1)[folder + "todo.cxx"],
              HasSubstr("gets WA"));
  EXPECT_THAT(remarks_on({{folder + "é.c", c_solution()}}, 1)[folder + "é.c"],
              HasSubstr("may hold only a-z"));
}

}  // namespace
}  // namespace judge
