#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/tests/review_fixture.h"

namespace judge {
namespace {

using testing::Contains;
using testing::EndsWith;
using testing::Pair;
using testing::StartsWith;

TEST_F(ReviewTest, PassesSolutionsThatGetWhatTheirFoldersPromise) {
  write("lib/add.h", "#define ADD(a, b) ((a) + (b))\n");
  write("solutions/sum/accepted/moved.c", wrong);
  branch();
  write("solutions/sum/accepted/-é \"x\"\n.c",
        "#include \"lib/add.h\"\n" + c_solution(R"(printf("%d\n", ADD(a, b));)"));
  write("solutions/sum/accepted/README.md", "Adds.\n");
  fs::remove(root() / "solutions/sum/accepted/moved.c");
  write("solutions/sum/wrong_answer/moved.c", wrong);
  commit();
  // What the base has gained since is not the head's doing.
  git({"checkout", "--quiet", "main"});
  write("solutions/sum/accepted/later.c", wrong);
  commit();
  git({"checkout", "--quiet", "proposal"});
  write("config.json", "not committed");

  EXPECT_THAT(remarks(0),
              ElementsAre(Pair("solutions/sum/accepted/-é \"x\"\n.c", StartsWith("passed")),
                          Pair("solutions/sum/accepted/README.md", StartsWith("ignored")),
                          Pair("solutions/sum/accepted/moved.c", StartsWith("removed")),
                          Pair("solutions/sum/wrong_answer/moved.c", StartsWith("passed"))));
  EXPECT_EQ(report["results"][1]["score"], 30);
  EXPECT_THAT(report["changed_problems"], IsEmpty());
  EXPECT_EQ(judge({"review", "--base", "main", "--junit", "out.xml"}).status, 0);
  EXPECT_THAT(read("out.xml"), HasSubstr(R"(tests="4" failures="0" errors="0" skipped="2")"));
}

TEST_F(ReviewTest, FailsWhatIsMisplacedOrBreaksItsPromise) {
  write("solutions/step.h", "#define STEP 0\n");
  write("solutions/sum/accepted/stepped.c",
        "#include \"../../step.h\"\n" + c_solution(R"(printf("%d\n", a + b + STEP);)"));
  branch();
  write("solutions/step.h", "#define STEP 1\n");
  write("solutions/.gitattributes", "*.c export-ignore\n");
  write("solutions/sum/acepted/a.c", c_solution());
  write("solutions/sum/wrong_answer/right.c", c_solution());
  write("solution/sum/accepted/a.c", c_solution());
  write("testdata/sun/manual/a.in", "1 1\n");
  const TempDir outside;
  write_file(outside.path() / "private.h", "#error private words\n");
  write("solutions/sum/accepted/far.c",
        "#include \"../../../../../../../../../.." + outside.path().string() + "/private.h\"\n");
  fs::create_symlink(outside.path() / "private.h", root() / "solutions/sum/accepted/link.c");
  git({"add", "."});
  git({"update-index", "--add", "--cacheinfo",
       "160000," + git({"rev-parse", "HEAD"}) + "," + root().filename().string() +
           "/solutions/sum/accepted/module"});
  git({"commit", "--quiet", "--message=Change"});

  auto found = remarks(1);
  EXPECT_THAT(found["solutions/sum/accepted/stepped.c"], StartsWith("failed: gets WA on sample/1"));
  EXPECT_THAT(found["solutions/sum/acepted/a.c"], StartsWith("failed: the folder \"acepted\""));
  EXPECT_EQ(found["solutions/sum/wrong_answer/right.c"], "failed: gets WA on no test");
  EXPECT_EQ(found["solutions/sum/accepted/far.c"], "failed: does not compile");
  EXPECT_THAT(found["solutions/sum/accepted/link.c"], StartsWith("failed: it is a link"));
  EXPECT_THAT(found["solutions/sum/accepted/module"], StartsWith("failed: it is a submodule"));
  EXPECT_THAT(found["solution/sum/accepted/a.c"], StartsWith("failed: it is placed like"));
  EXPECT_THAT(found["testdata/sun/manual/a.in"], StartsWith("warning: there is no problem"));
  EXPECT_THAT(report.dump(), Not(HasSubstr("private words")));

  EXPECT_THAT(judge({"review", "--base", "main", "--markdown", "out.md", "--junit", "out.xml",
                     "--html", "out.html"})
                  .out,
              HasSubstr("Review failed: 7 faults"));
  EXPECT_THAT(read("out.xml"), AllOf(HasSubstr(R"(failures="7" errors="0")"),
                                     HasSubstr(R"(<failure message="it is a link)")));
  EXPECT_THAT(read("out.html"), HasSubstr("right.c: gets WA on no test"));
  EXPECT_THAT(read("out.md"), AllOf(HasSubstr("\n    failed    solutions/sum/acepted/a.c\n"),
                                    HasSubstr("### `sum`")));
}

TEST_F(ReviewTest, JudgesByTheBasesTestsAndSaysWhatTheHeadsWouldMove) {
  ASSERT_EQ(judge({"gen"}).status, 0);
  branch();
  write("solutions/sum/accepted/small.c", c_solution(R"(printf("%d\n", a == 1000 ? 0 : a + b);)"));
  fs::remove(root() / "testdata/sum/manual/large.in");
  write("testdata/sum/manual/other.in", "999 1\n");
  configure(R"({"memory_limit_mib": 123})");
  edit("config.json", R"("problems")",
       R"("languages": {"c": {"compile": ["false", "{sources}"]}}, "problems")");
  commit();

  auto found = remarks(1);
  EXPECT_THAT(found["solutions/sum/accepted/small.c"],
              StartsWith("failed: gets WA on manual/large"));
  EXPECT_THAT(found["config.json"], StartsWith("warning: \"languages\""));
  EXPECT_THAT(found["sum"], HasSubstr("differ from their lock.json"));
  const Json& changed = report["changed_problems"][0];
  EXPECT_THAT(changed["changes"].get<Words>(),
              AllOf(Contains(EndsWith("→ 123")), Contains("1 test added: manual/other"),
                    Contains("1 test removed: manual/large")));
  ASSERT_EQ(changed["moved"].size(), 1);
  EXPECT_EQ(changed["moved"][0]["submission"], "solutions/sum/accepted/small.c");
  EXPECT_EQ(changed["moved"][0]["old"]["score"], 30);
  EXPECT_EQ(changed["moved"][0]["new"]["score"], 100);
}

TEST_F(ReviewTest, SaysWhoseScoreAProjectHeaderWouldMove) {
  write("lib/add.h", "#define ADD(a, b) ((a) + (b))\n");
  write("solutions/sum/accepted/shared.c",
        "#include \"lib/add.h\"\n" + c_solution(R"(printf("%d\n", ADD(a, b));)"));
  branch();
  write("lib/add.h", "#define ADD(a, b) 0\n");
  commit();
  EXPECT_THAT(
      remarks(1),
      ElementsAre(Pair("sum", StartsWith("failed: once merged, accepted/shared.c gets WA"))));
  EXPECT_EQ(report["changed_problems"][0]["moved"][0]["new"]["verdict"], "WA");
}

TEST_F(ReviewTest, JudgesANewProblemByItsOwnTestsOnlyIfAsked) {
  branch();
  edit("config.json", R"("sum")",
       R"("add": {"time_limit_s": 1, "memory_limit_mib": 256, "reference": "a.c"}, "sum")");
  write("testdata/add/manual/1.in", "20 3\n");
  write("solutions/add/a.c", c_solution());
  write("solutions/add/accepted/b.c", wrong);
  commit();
  EXPECT_THAT(remarks(1)["solutions/add/a.c"], HasSubstr("add --new-problems"));
  EXPECT_THAT(report["results"], IsEmpty());
  EXPECT_THAT(remarks(1, "HEAD", {"--new-problems"}),
              ElementsAre(Pair("add", StartsWith("warning: it is new")),
                          Pair("solutions/add/a.c", StartsWith("passed")),
                          Pair("solutions/add/accepted/b.c", StartsWith("failed: gets WA"))));
}

TEST_F(ReviewTest, NoReportShowsAHiddenTest) {
  write("testdata/sum/manual/large.in", "987 654\n");
  branch();
  write("solutions/sum/accepted/loud.c",
        c_solution(R"(fprintf(stderr, "%d\n", a); printf("%d\n", a == 987 ? b : a + b);)"));
  write("testdata/sum/manual/illegal.in", "98765 1\n");
  commit();
  const auto all_reports = [&](Words words) {
    words.insert(words.begin(), {"review", "--base", "main", "--html", "r.html", "--csv", "r.csv",
                                 "--markdown", "r.md", "--junit", "r.xml"});
    const Finished finished = judge(words);
    EXPECT_EQ(finished.status, 1) << finished;
    return finished.out + finished.err + read("r.html") + read("r.csv") + read("r.md") +
           read("r.xml");
  };
  const auto input = HasSubstr("987 654");
  const auto answer = testing::ContainsRegex("[ \"]1641[^0-9a-f]");
  const auto validators_words = HasSubstr("expected two numbers");  // They might quote the test.
  EXPECT_THAT(all_reports({}), AllOf(input, answer, validators_words));
  for (const Words& options : {Words{"--hide-tests"}, Words{"--hide-tests", "--json"}}) {
    EXPECT_THAT(all_reports(options),
                AllOf(HasSubstr("loud.c"), Not(input), Not(answer), Not(validators_words)));
  }
}

TEST_F(ReviewTest, ReadsWhatGitLfsHasFetchedAndStopsWithoutIt) {
  const auto point_to = [&](const std::string& name, const std::string& content) {
    const std::string hash = sha256(content);
    write(name, "version https://git-lfs.github.com/spec/v1\noid sha256:" + hash + "\nsize " +
                    std::to_string(content.size()) + "\n");
    return "../.git/lfs/objects/" + hash.substr(0, 2) + "/" + hash.substr(2, 2) + "/" + hash;
  };
  const std::string test = point_to("testdata/sum/manual/large.in", "1000 999\n");
  point_to("picture.png", "never fetched");
  branch();
  const std::string solution = point_to("solutions/sum/wrong_answer/a.c", wrong);
  commit();
  const Words review{"review", "--base", "main"};
  EXPECT_THAT(judge(review).err, HasSubstr("manual/large.in is in Git LFS"));
  write(test, "1000 999\n");
  EXPECT_THAT(judge(review).err, HasSubstr("wrong_answer/a.c is in Git LFS"));
  write(solution, wrong);
  EXPECT_THAT(remarks(0),
              ElementsAre(Pair("solutions/sum/wrong_answer/a.c", StartsWith("passed"))));
  fs::resize_file(root() / solution, 1025 * mebibyte);
  EXPECT_THAT(judge(review).err, HasSubstr("review it in parts"));
}

TEST_F(ReviewTest, WritesNothingThroughALinkOrOutOfTheProject) {
  const TempDir outside;
  branch();
  write("solutions/sum/shared/a.h", "\n");
  commit();
  git({"checkout", "--quiet", "main"});
  fs::create_symlink(outside.path(), root() / "solutions/sum/shared");
  commit();
  EXPECT_THAT(remarks(1, "proposal")["solutions/sum/shared/a.h"], HasSubstr("is a file or a link"));
  EXPECT_THAT(list_folder(outside.path()), IsEmpty());

  std::string tree =
      git({"mktree"}, "100644 blob " + git({"hash-object", "-w", "--stdin"}, "x") + "\ta.h\n");
  for (const std::string& name : Words{"..", "solutions", root().filename()}) {
    std::string entry = "040000 tree " + tree;
    tree = git({"mktree"}, entry.append("\t").append(name).append("\n"));
  }
  EXPECT_THAT(
      remarks(1, git({"commit-tree", "-p", "main", "-m", "Change", tree}))["solutions/../a.h"],
      HasSubstr("leaves the project"));
}

TEST_F(ReviewTest, RefusesWhatItCannotDoSafely) {
  branch();
  commit();
  EXPECT_THAT(judge({"review", "--base", "main", "--no-sandbox"}).err, HasSubstr("never runs"));
  EXPECT_THAT(judge({"review", "--base=--all"}).err, HasSubstr("no branch or commit"));
  const TempDir clone;
  git({"clone", "--quiet", "--depth=1", "--no-single-branch",
       "file://" + root().parent_path().string(), clone.path()});
  const Finished shallow =
      judge({"-C", clone.path() / root().filename(), "review", "--base", "origin/main"});
  EXPECT_EQ(shallow.status, 2);
  EXPECT_THAT(shallow.err, HasSubstr("git fetch --unshallow"));
}

TEST_F(ReviewTest, InitAddsTheManualsWorkflowAtTheTopOfTheRepository) {
  EXPECT_EQ(judge({"init", "--workflow", "judge"}).status, 2);
  ASSERT_EQ(judge({"init", "--workflow", "OWNER/judge@main"}).status, 0);
  EXPECT_EQ(read("../.github/workflows/review.yml"),
            replace_all(read_file(JUDGE_SOURCE_DIR "/docs/score-pull-request.yml"), "-C project",
                        "-C " + shell_quoted("project/" + root().filename().string())));
  EXPECT_THAT(judge({"init", "--workflow", "OWNER/judge@other"}).err, HasSubstr("is in the way"));
}

TEST_F(ReviewTest, FailsABranchAfterWhichASolutionBreaksItsPromise) {
  write("solutions/sum/wrong_answer/small.c", wrong);
  write("solutions/sum/accepted/broken.c", c_solution("return 1;"));
  branch();
  fs::remove(root() / "testdata/sum/manual/large.in");
  commit();
  EXPECT_THAT(remarks(1)["sum"],
              AllOf(HasSubstr("failed: once merged, wrong_answer/small.c gets WA on no test"),
                    HasSubstr("warning: once merged, accepted/broken.c gets RTE")));
}

TEST_F(ReviewTest, SaysAWordOfEveryChangedProgramAndTest) {
  write_files(root(),
              {{"testdata/sum/manual/a.in", "2 2\n"}, {"testdata/sum/manual/a.out", "4\n"}});
  branch();
  write_files(root(), {{"testdata/sum/manual/a.out", "5\n"},
                       {"scripts/tool.py", ""},
                       {"tests/1.in", ""},
                       {"notes.md", ""},
                       {"../other/a.c", ""}});
  git({"add", ".."});
  commit();
  EXPECT_THAT(remarks(1), ElementsAre(Pair("../other/a.c", StartsWith("warning: it is outside")),
                                      Pair("scripts/tool.py", StartsWith("warning: no problem")),
                                      Pair("sum", HasSubstr("disagrees with")),
                                      Pair("tests/1.in", StartsWith("warning: no problem"))));
}

}  // namespace
}  // namespace judge
