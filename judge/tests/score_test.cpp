#include "judge/tests/support/project_fixture.h"
#include "judge/tests/support/zip.h"

namespace judge {
namespace {

class ScoreCommand : public ProjectTest {
 protected:
  // "name score" for each result.
  Words scores(const Words& paths) const {
    Words arguments{"score", "sum", "--json"};
    arguments.insert(arguments.end(), paths.begin(), paths.end());
    Words lines;
    const Json document = judge(arguments).json();
    for (const Json& result : document.value("results", Json::array())) {
      lines.push_back(result["submission"].get<std::string>() + " " + result["score"].dump());
    }
    return lines;
  }

  // "path: reason" for each.
  Words ignored(Words arguments) const {
    arguments.insert(arguments.begin(), {"score", "sum", "--json"});
    const Json document = judge(arguments).json();
    Words lines;
    for (const Json& file : document.at("passed_over")) {
      lines.push_back(file.value("path", "") + ": " + file.value("reason", ""));
    }
    return lines;
  }

  const std::string small_only = c_solution(R"(printf("%d\n", a > 10 ? 0 : a + b);)");
};

TEST_F(ScoreCommand, AFolderIsSearchedAndWhatIsNoSubmissionIsListed) {
  write_files(root() / "subs",
              {{"ann/main.c", c_solution()}, {"bob/main.c", small_only}, {"bob/notes.pdf", ""}});
  fs::create_symlink(root() / "solutions/sum/accepted/add.c", root() / "subs/eve.c");
  EXPECT_THAT(scores({"subs/"}), ElementsAre("subs/ann/main.c 100", "subs/bob/main.c 30"));
  EXPECT_THAT(judge({"score", "sum", "subs"}).out,
              AllOf(HasSubstr("Ignored"), HasSubstr("subs/bob/notes.pdf"), HasSubstr("a link")));
  EXPECT_EQ(judge({"score", "sum", "subs/eve.c"}).status, 2);
}

TEST_F(ScoreCommand, ACoursesZipMayHoldTheStudentsZips) {
  write_zip(root() / "bob.zip", {{"main.c", small_only}});
  write_zip(root() / "class.zip", {{"Ann Å_1/main.c", c_solution()},
                                   {"Bob_2/work.zip", read("bob.zip")},
                                   {"Eve_3/work.zip", "not a zip"},
                                   {"__MACOSX/Ann Å_1/main.c", "junk"}});
  EXPECT_THAT(scores({"class.zip"}),
              ElementsAre("class.zip/Ann Å_1/main.c 100", "class.zip/Bob_2/work.zip/main.c 30"));
  EXPECT_THAT(scores({"class.zip/Bob_2/work.zip/main.c"}),
              ElementsAre("class.zip/Bob_2/work.zip/main.c 30"));
  EXPECT_THAT(judge({"score", "sum", "class.zip"}).out, HasSubstr("Eve_3/work.zip"));
  EXPECT_TRUE(fs::is_empty(temporary_folder()));
}

TEST_F(ScoreCommand, AFolderCanBeOneSubmission) {
  write_files(root() / "ann",
              {{"add.c", "int add(int a, int b) { return a + b; }"},
               {"main.c", "int add(int, int);\n" + c_solution(R"(printf("%d\n", add(a, b));)")}});
  EXPECT_THAT(scores({"ann", "--whole-folders"}), ElementsAre("ann 100"));

  write_zip(root() / "z.zip",
            {{"ann/add.c", read("ann/add.c")}, {"ann/main.c", read("ann/main.c")}});
  EXPECT_THAT(scores({"z.zip/ann", "z.zip", "--whole-folders"}),
              ElementsAre("z.zip/ann 100", "z.zip 100"));

  write_files(root() / "ann", {{"lib/.old.c", ""}, {"more.zip", ""}, {".DS_Store", ""}});
  fs::create_symlink("add.c", root() / "ann/link.c");
  write_files(root() / "bo", {{"notes.txt", ""}});
  EXPECT_THAT(ignored({"ann", "bo", "--whole-folders"}),
              ElementsAre("ann/lib/.old.c: hidden", "ann/link.c: a link", HasSubstr("ann/more.zip"),
                          HasSubstr("bo: not in a known language")));
}

TEST_F(ScoreCommand, AllButLitterIsScoredOrListed) {
  write_files(root() / "s", {{"ann.c", c_solution()},
                             {".bo.c", c_solution()},
                             {".cy/a.c", c_solution()},
                             {"._ann.c", ""},
                             {".git/a.c", ""},
                             {"__MACOSX/._ann.c", ""},
                             {"__MACOSX/dee.c", ""},
                             {"__pycache__/a.pyc", ""},
                             {"eve/.DS_Store", ""}});
  write_zip(root() / "s/fay.zip", {});
  write_zip(root() / "s/gus.zip", {{"a.c", "-> "}});
  EXPECT_THAT(
      ignored({"s", "s/ann.c"}),
      ElementsAre(HasSubstr("s/.bo.c: hidden"), HasSubstr("s/.cy: hidden"),
                  "s/__MACOSX/dee.c: in __MACOSX", "s/eve: empty", HasSubstr("s/fay.zip"),
                  HasSubstr("s/gus.zip: cannot unpack it"), HasSubstr("s/ann.c: named again")));
  EXPECT_THAT(scores({"s", "s/.bo.c", "s/.cy"}),
              ElementsAre("s/ann.c 100", "s/.bo.c 100", "s/.cy/a.c 100"));
}

TEST_F(ScoreCommand, AShiftJisNameThatEndsInABackslashIsScored) {
  write_zip(root() / "c.zip", {{"\x94\x5C.c", c_solution()}}, "C");
  EXPECT_THAT(scores({"c.zip"}), ElementsAre("c.zip/ö/.c 100"));
}

TEST_F(ScoreCommand, AFileThatCannotBeASourceIsItsAuthorsCompileError) {
  EXPECT_THAT(score("big.c", std::string(2 * mebibyte, ' '))["message"].get<std::string>(),
              HasSubstr("big.c is too large"));
  const Json wide = score("wide.c", std::string("\xFF\xFEi\0", 4));
  EXPECT_EQ(wide["verdict"], "CE");
  EXPECT_EQ(wide["message"], "wide.c is saved as UTF-16; save it as UTF-8");
}

TEST_F(ScoreCommand, OddNamesAndLoopingLinksStopNobody) {
  write("[2024]/s.c", "#if 0\n#include \"loop/a.h\"\n#endif\n" + c_solution());
  fs::create_symlink("loop", root() / "[2024]/loop");
  EXPECT_THAT(scores({"[2024]"}), ElementsAre("[2024]/s.c 100"));
  EXPECT_THAT(scores({"[2024]", "--whole-folders"}), ElementsAre("[2024] 100"));
}

TEST_F(ScoreCommand, AZipThatWeFailToUnpackIsNotIgnored) {
  write("subs/ann.c", c_solution());
  scores({"subs"});
  write_zip(root() / "subs/bob.zip", {{"big.bin", std::string(3 * mebibyte, 'x')}});
  launcher = {"/bin/sh", "-c", R"(ulimit -f 2000; exec "$0" "$@")"};
  EXPECT_THAT(scores({"subs"}), ElementsAre("subs/ann.c 100", "subs/bob.zip null"));
}

TEST_F(ScoreCommand, IdenticalSubmissionsAreCompiledOnce) {
  use_private_cache();
  write_files(root() / "subs", {{"a.c", small_only}, {"b.c", small_only}});
  const std::string log = judge({"score", "sum", "subs", "-v", "-j", "2"}).err;
  EXPECT_THAT(log, HasSubstr("compiling subs/"));
  EXPECT_EQ(log.find("compiling subs/"), log.rfind("compiling subs/"));
}

TEST_F(ScoreCommand, ADamagedShardListWithholdsNoFinishedResult) {
  judge({"score", "sum", "solutions/sum", "--batch", "batch"});
  write("batch/shards/0.json", "rubbish");
  EXPECT_EQ(judge({"batch", "collect", "batch", "--json"}).json()["results"][0]["score"], 100);
}

TEST_F(ScoreCommand, HiddenTestsShowInNoReport) {
  write("testdata/sum/manual/large.in", "987 654\n");
  write(
      "s.c",
      c_solution(
          R"(fprintf(stderr, "saw<%d>", a); printf(a == 987 ? "got<%d>" : "%d", a == 987 ? b : a + b);)"));
  const auto everything_shown = [&](const std::string& option) {
    const Finished run = judge({"score", "sum", "s.c", option, "--html", "r.html", "--markdown",
                                "r.md", "--csv", "r.csv", "--junit", "r.xml"});
    return run.out + run.err + read("r.html") + read("r.md") + read("r.csv") + read("r.xml") +
           judge({"score", "sum", "s.c", option, "--json"}).out;
  };
  for (const char* secret : {"987 654", "saw<987", "got<654", "\"1641"}) {
    EXPECT_THAT(everything_shown("--all-tests"), HasSubstr(secret));
    EXPECT_THAT(everything_shown("--hide-tests"), Not(HasSubstr(secret)));
  }
}

TEST_F(ScoreCommand, NamesAndOutputStayTextInTheTerminal) {
  write("subs/\x1b[2J\xFF.c", c_solution(R"(puts("\033]0;title\007");)"));
  const Finished run = judge({"score", "sum", "subs"});
  EXPECT_THAT(run.out + run.err,
              AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\xFF")), HasSubstr("\\x1b[2J")));
  EXPECT_EQ(judge({"score", "sum", "subs", "--json"}).json()["results"][0]["verdict"], "WA");
}

using NamedFiles = ProjectTest;

TEST_F(NamedFiles, ALinkToItsNeighbourCountsUnlessThatIsNamedToo) {
  write("subs/second try.c", c_solution());
  fs::create_symlink("second try.c", root() / "subs/mine.c");
  fs::create_symlink("../solutions/sum/accepted/add.c", root() / "subs/cheat.c");
  EXPECT_EQ(judge({"score", "sum", "subs/mine.c", "--json"}).json()["results"][0]["score"], 100);
  const Json all =
      judge({"score", "sum", "subs/cheat.c", "subs/mine.c", "subs/second try.c", "--json"}).json();
  EXPECT_EQ(all["results"].size(), 1U);
  EXPECT_EQ(all["passed_over"].size(), 2U);
}

TEST_F(NamedFiles, OnlyAHeaderThatNobodyIncludesIsPassedOver) {
  write_files(root() / "gus",
              {{"add.h", ""}, {"spare.h", ""}, {"main.c", "#include \"add.h\"\n" + c_solution()}});
  for (const Words& paths : {Words{"gus"}, Words{"gus/add.h", "gus/main.c", "gus/spare.h"}}) {
    Words words{"score", "sum", "--json"};
    words.insert(words.end(), paths.begin(), paths.end());
    const Json passed_over = judge(words).json()["passed_over"];
    ASSERT_EQ(passed_over.size(), 1U);
    EXPECT_EQ(passed_over[0]["path"], "gus/spare.h");
  }
}

using Stubs = ProjectTest;

TEST_F(Stubs, AreQuotedNeitherByACompilerNorByATraceback) {
  configure(R"({"stubs": "stubs", "reference": "accepted/solution.py"})");
  fs::remove(root() / "solutions/sum/accepted/add.c");
  write("solutions/sum/accepted/solution.py", "def add(a, b): return a + b");
  write_files(
      root() / "checkers/sum/stubs",
      {{"main.py", "import solution\nprint(solution.add(*map(int, input().split()))) # 4711"},
       {"main.py~", "4711"},
       {"main.c", "#include \"solution.h\"\nint main(void) { return hidden + 4711; }"},
       {"solution.h", "\n"}});
  const std::string complaint = score("s.c", "int add;")["message"];
  EXPECT_THAT(complaint, AllOf(HasSubstr("main.c:2"), Not(HasSubstr("4711"))));
  const std::string crash =
      score("s.py", "import os\ndef add(a, b): return os.listdir()[0]").dump();
  EXPECT_THAT(crash, AllOf(HasSubstr("IndexError"), Not(HasSubstr("4711"))));
}

}  // namespace
}  // namespace judge
