#include "judge/base/text.h"
#include "judge/tests/kinds.h"
#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

class KindFixture : public ProjectTest {
 protected:
  void become(const Kind& kind) {
    configure(kind.config);
    write_files(root(), kind.files);
    write("testdata/sum/statement.md", "# Sum\n");
    write("solutions/sum/accepted/add.c", replace_all(kind.solution, " + BIAS", ""));
    write("subs/right.c", read("solutions/sum/accepted/add.c"));
    write("subs/wrong.c", replace_all(kind.solution, "BIAS", "(a > 10)"));
  }

  Json scores_of(Words arguments) const {
    arguments.emplace_back("--json");
    const Finished finished = judge(arguments);
    const Json document = finished.json();
    EXPECT_TRUE(document.contains("results")) << finished;
    Json scores = Json::array();
    for (const Json& result : document.value("results", Json::array()))
      scores.push_back(result["score"]);
    return scores;
  }

  static std::string message_of(const Json& result) { return result.value("message", ""); }
};

class EveryKind : public KindFixture, public testing::WithParamInterface<Kind> {
 protected:
  void SetUp() override { become(GetParam()); }
  const Json right_and_wrong{100, 30};
};

INSTANTIATE_TEST_SUITE_P(Tasks, EveryKind,
                         testing::Values(function_kind(), forking_kind(), passes_kind(false),
                                         passes_kind(true), files_kind(), communication_kind(false),
                                         communication_kind(true), group_grader_kind()),
                         testing::PrintToStringParamName());

TEST_P(EveryKind, IsScoredReusedAndReported) {
  EXPECT_EQ(scores_of({"run", "sum"}), Json::array({100}));
  EXPECT_EQ(scores_of({"score", "sum", "subs", "--reuse"}), right_and_wrong);
  EXPECT_EQ(scores_of({"score", "sum", "subs", "--reuse", "--csv", "r.csv", "--markdown", "r.md",
                       "--junit", "r.xml", "--html", "r.html"}),
            right_and_wrong);
  for (const char* report : {"r.csv", "r.md", "r.xml", "r.html"})
    EXPECT_THAT(read(report), AllOf(HasSubstr("wrong.c"), HasSubstr("reused")));
}

TEST_P(EveryKind, IsScoredAlikeAtEveryLevelEvenIfPipesCannotBeShared) {
  launcher = {built_program("without"), "pipe-modes"};
  for (const std::string& level : working_levels())
    EXPECT_EQ(scores_of({"score", "sum", "subs", "--sandbox", level}), right_and_wrong) << level;
}

TEST_P(EveryKind, MakesABatchThatNeedsNoProject) {
  ASSERT_EQ(judge({"batch", "plan", "b", "sum", "subs", "--shards", "1"}).status, 0);
  fs::remove_all(root() / "checkers");
  judge({"batch", "work", "b", "0"});
  EXPECT_EQ(scores_of({"batch", "collect", "b"}), right_and_wrong);
}

TEST_P(EveryKind, IsAudited) {
  write("solutions/sum/partially_accepted/wrong.c", read("subs/wrong.c"));
  const Json checks = judge({"verify", "sum", "--json"}).json()["problems"][0]["checks"];
  const auto is_of_solutions = [](const Json& check) { return check["name"] == "solutions"; };
  ASSERT_EQ(std::ranges::count_if(checks, is_of_solutions), 1) << checks;
  EXPECT_EQ((*std::ranges::find_if(checks, is_of_solutions))["status"], "passed") << checks;

  const Finished stressed = judge({"stress", "sum", "subs/wrong.c"});
  EXPECT_EQ(stressed.status, 1) << stressed;
  EXPECT_THAT(stressed.out, HasSubstr("input     11 0"));
}

using Kinds = KindFixture;

TEST_F(Kinds, AnErrorPointsAtTheContestantsFileAndAnEditedStubRebuilds) {
  become(function_kind());
  EXPECT_THAT(message_of(score("ann.c", "\nint add(int a, int b) { return c; }\n")),
              HasSubstr("ann.c:2:"));
  EXPECT_EQ(scores_of({"score", "sum", "subs/wrong.c", "--reuse"}), Json::array({30}));
  edit("checkers/sum/stubs/main.c", "add(a, b)", "a + b");
  EXPECT_EQ(scores_of({"score", "sum", "subs/wrong.c", "--reuse"}), Json::array({100}));
}

TEST_F(Kinds, APythonSubmissionCannotTakeItsStubsPlace) {
  become(function_kind());
  EXPECT_THAT(message_of(score("ann.py", "def add(a, b):\n    return a + b\n")),
              HasSubstr("no stub for python"));
  write("checkers/sum/stubs/main.py",
        "from solution import add\nprint(add(*map(int, input().split())))\n");
  EXPECT_EQ(score("main.py", "def add(a, b):\n    return a + b\n")["score"], 100);
  EXPECT_EQ(score("main.py", "print(sum(map(int, input().split())))\n")["verdict"], "RTE");
  EXPECT_THAT(score("ann.py", "def add(a, b):\n    return a // 0\n")["tests"][0].dump(),
              HasSubstr(R"(ann.py\", line 2)"));
}

TEST_F(Kinds, MutateChangesTheSolutionAndNotItsStub) {
  become(function_kind());
  EXPECT_THAT(judge({"mutate", "sum", "--json"}).out,
              AllOf(HasSubstr("a - b"), Not(HasSubstr("scanf"))));
}

TEST_F(Kinds, MutateKillsMutantsInALaterPassOrCopy) {
  for (const Kind& kind : {passes_kind(false), communication_kind(true)}) {
    configure(R"({"passes": null, "checker": null})");
    become(kind);
    write("solutions/sum/accepted/add.c", replace_all(read("subs/right.c"), "; ", ";\n"));
    judge({"gen", "--update"});
    const Finished mutated = judge({"mutate", "sum", "--json", "--seconds", "60"});
    EXPECT_THAT(mutated.out, HasSubstr(R"("killed")")) << mutated;
  }
}

TEST_F(Kinds, ARefusedForkIsNamed) {
  const Json result = score("s.c", c_solution(R"(if (fork() < 0) return 1;)"));
  EXPECT_EQ(result["verdict"], "RTE");
  EXPECT_THAT(message_of(result), HasSubstr("(fork), which this problem does not allow"));
}

TEST_F(Kinds, TheTimeOfAForkedProcessCounts) {
  become(forking_kind());
  configure(R"({"time_limit_s": 0.1})");
  EXPECT_EQ(
      score("s.c",
            "#include <time.h>\nint add(int a, int b) { while (clock() < 400000); return a + b; }")
          ["verdict"],
      "TLE");
}

TEST_F(Kinds, NoFileGetsFromOnePassToTheNextOrFromCopyToCopy) {
  const std::string smuggler = c_main(R"(scanf("%d %d", &a, &b);
    const char* const places[] = {"note", "/tmp/judge-test-note", "/dev/shm/judge-test-note", "../note"};
    for (int i = 0; i < 4; i++) {
      FILE* const note = fopen(places[i], a < 0 ? "r" : "w");
      if (note && a >= 0) fprintf(note, "%d", a + b), fclose(note);
      if (note && a < 0 && fscanf(note, "%d", &b) == 1) return printf("%d\n", 2 * b) < 0;
    }
    puts("-7");)");
  become(passes_kind(false));
  EXPECT_THAT(message_of(score("s.c", smuggler)), HasSubstr("sample/1: in pass 2: rejected"));
  configure(R"({"passes": null, "checker": null})");
  fs::remove_all(root() / "checkers");
  become(communication_kind(false));
  judge({"gen", "--update"});
  EXPECT_THAT(message_of(score("s.c", smuggler)), HasSubstr("sample/1: rejected"));
}

TEST_F(Kinds, NorDoesACountOfProcessIds) {
  become(passes_kind(false));
  const Json result = score("s.c",
                            "#include <pthread.h>\nvoid* nothing(void* p) { return p; }\n" +
                                c_main(R"(scanf("%d %d", &a, &b);
    pthread_t thread;
    for (int i = 0; a >= 0 && i < 200; i++) pthread_create(&thread, 0, nothing, 0), pthread_join(thread, 0);
    puts(getpid() > 200 ? "6" : "-7");)"),
                            {"--tests", "sample", "-j", "1"});
  if (result["sandbox"] != "full") GTEST_SKIP() << "this needs a namespace for process ids";
  EXPECT_EQ(result["verdict"], "WA");
}

TEST_F(Kinds, ASkeletonAmongTheStubsIsRefused) {
  become(function_kind());
  write("checkers/sum/stubs/solution.c", read("subs/right.c"));
  EXPECT_THAT(judge({"run"}).err, HasSubstr("would take the place of every submission"));
}

TEST_F(Kinds, ACheckerMaySpeakCmssProtocol) {
  configure(R"({"checker": {"program": "near.c", "protocol": "cms"}})");
  write("checkers/sum/near.c", c_main(R"(fscanf(fopen(argv[2], "r"), "%d", &a);
    fscanf(fopen(argv[3], "r"), "%d", &b);
    puts(a == b ? "1.0" : a + 1 == b ? "0.07" : "0");)"));
  EXPECT_EQ(score("s.c", c_solution(R"(printf("%d\n", a + b + 1);)"))["score"], 7);
  EXPECT_EQ(score("s.c", c_solution(R"(printf("%d\n", a + b - 1);)"))["verdict"], "WA");
}

TEST_F(Kinds, APassThatTheProblemLacksIsAJudgeError) {
  become(passes_kind(false));
  configure(R"({"passes": null})");
  fs::remove(root() / "testdata/sum/sample/1.ans");
  const Json result = score("s.c", c_solution(R"(puts("0");)"));
  EXPECT_EQ(result["verdict"], "JE");
  EXPECT_THAT(message_of(result), HasSubstr(R"(raise "passes")"));
}

TEST_F(Kinds, NamedFilesReplaceTheStandardStreams) {
  become(files_kind());
  EXPECT_EQ(score("s.c", c_solution())["verdict"], "RTE");
  EXPECT_THAT(message_of(score("s.c", c_main(R"(puts("3");)"))),
              HasSubstr("it wrote no output.txt"));
  const std::string link_to_answer =
      "symlink(\"" + (root() / "testdata/sum/sample/1.ans").native() + R"(", "output.txt");)";
  EXPECT_EQ(score("s.c", c_main(link_to_answer))["tests"][0]["verdict"], "WA");
}

TEST_F(Kinds, ACopysFailureIsItsVerdictAndAManagersIsNot) {
  become(communication_kind(false));
  EXPECT_EQ(score("s.c", c_main("return 3;"))["verdict"], "RTE");
  configure(R"({"time_limit_s": 0.1})");
  EXPECT_EQ(score("s.c", c_main("sleep(20);"), {"--tests", "sample"})["verdict"], "TLE");
  edit("checkers/sum/manager.c", "puts(got[1]", "abort(); puts(got[1]");
  EXPECT_EQ(score("s.c", read("subs/right.c"))["verdict"], "JE");
}

TEST_F(Kinds, AGroupGradersFailureIsAJudgeError) {
  become(group_grader_kind());
  edit("checkers/sum/grade.c", "AC %s", "fine %s");
  const Json result = score("s.c", read("subs/right.c"));
  EXPECT_EQ(result["score"], nullptr);
  EXPECT_THAT(message_of(result), HasSubstr("a grader must print AC"));
}

TEST_F(Kinds, APackagesDataIsInTheWorkingFolder) {
  write_files(
      root() / "pkg",
      {{"problem.yaml", "problem_format_version: 2025-09\nname: Sum\nlimits:\n  time_limit: 1\n"},
       {"include/default/a.txt", "20"},
       {"data/secret/1.in", ""},
       {"data/secret/1.files/more/b.txt", "22"},
       {"data/secret/1.ans", "42\n"},
       {"submissions/accepted/add.c", c_main(R"(fscanf(fopen("a.txt", "r"), "%d", &a);
    fscanf(fopen("more/b.txt", "r"), "%d", &b);
    printf("%d\n", a + b);)")}});
  EXPECT_EQ(scores_of({"run", "pkg", "--reuse"}), Json::array({100}));
  write("pkg/data/secret/1.files/more/b.txt", "23");
  EXPECT_EQ(scores_of({"run", "pkg", "--reuse"}), Json::array({0}));
}

TEST_F(Kinds, APackagesIncludedMainFileStartsTheProgramEvenFromASubfolder) {
  write_files(root() / "pkg", {{"problem.yaml", "name: Sum\n"},
                               {".timelimit", "2"},
                               {"include/python3/driver/main.py", "print(42)\n"},
                               {"data/secret/1.in", ""},
                               {"data/secret/1.ans", "42\n"},
                               {"submissions/accepted/a.py", "print(0)\n"}});
  EXPECT_EQ(scores_of({"run", "pkg"}), Json::array({100}));
}

TEST_F(Kinds, KeysThatExcludeEachOtherAreRefused) {
  configure(R"({"output_only": true, "input_file": "in.txt"})");
  EXPECT_THAT(judge({"run"}).err, HasSubstr(R"(input_file: this does not go with "output_only")"));
}

}  // namespace

}  // namespace judge
