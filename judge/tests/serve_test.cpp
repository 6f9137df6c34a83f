#include "judge/base/archive.h"
#include "judge/tests/serve_fixture.h"

namespace judge {
namespace {

class Serve : public ServerTest {
 protected:
  // A file as the page uploads it.
  Json upload(const std::string& name) const {
    return {{"code", nullptr},
            {"name", name},
            {"file", run_outside({"base64", "-w0", root() / name}).output}};
  }

  // Its subtasks have no test in common.
  void split_subtasks() const {
    configure(R"({"groups": [{"name": "small", "points": 30, "when": {"a": {"max": 10}}},
                             {"name": "large", "points": 70, "when": {"a": {"min": 11}}}]})");
  }

  const std::string only_large = c_solution(R"(printf("%d\n", a > 10 || b == 2 ? a + b : -1);)");
};

TEST_F(Serve, GivesTheResultThatScoreGivesWithHiddenTests) {
  start();
  for (const std::string& program : {right, only_small, wrong, std::string("no C")}) {
    Json served = judged(ana, program);
    Json scored = score("submission.c", program, {"--hide-tests"});
    for (Json* const result : {&served, &scored}) {
      for (const char* const key : {"format", "id", "status", "counts", "command"})
        result->erase(key);
      for (Json& test : (*result)["tests"]) {
        for (const char* const key : {"cpu_ms", "wall_ms", "memory_kib", "input", "answer"})
          test.erase(key);
      }
    }
    EXPECT_EQ(served, scored);
  }
  EXPECT_THAT(board(bo), ElementsAre("1 Ana 100", "2 Bo 0"));
}

TEST_F(Serve, WithoutARosterOnePersonOrganisesAndCompetes) {
  start({});
  EXPECT_EQ(code_of_person("Organiser"), organiser);
  judged(organiser, only_small);
  EXPECT_THAT(board(organiser), ElementsAre("1 Organiser 30"));
  organise("/api/people", {{"names", " Ana \r\n\r\nBo"}});
  EXPECT_EQ(code_of_person("Organiser"), "");
  EXPECT_THAT(board(code_of_person("Ana")), ElementsAre("1 Ana 0", "1 Bo 0"));
}

TEST_F(Serve, TrialRunsShowTheirOutputAndDoNotCount) {
  start();
  Json sampled = judged(ana, right, {{"samples", true}});
  EXPECT_EQ(sampled["tests"].size(), 1);
  EXPECT_EQ(sampled["verdict"], "AC");
  EXPECT_EQ(sampled["score"], nullptr);
  EXPECT_EQ(judged(ana, right, {{"input", "20 22\r\n"}})["output"], "42\n");
  EXPECT_THAT(board(ana), ElementsAre("1 Ana 0", "1 Bo 0"));
}

TEST_F(Serve, AFailedSampleIsDiagnosedOnceItsAuthorLooks) {
  start();
  const int id = submit(ana, c_solution("int* none = NULL; printf(\"%d\", none[a * b]);"));
  EXPECT_FALSE(outcome(ana, id)["tests"][0].contains("diagnosis"));
  get(ana, fmt::format("/submissions/{}", id));
  ASSERT_TRUE(eventually([&] { return outcome(ana, id)["tests"][0].contains("diagnosis"); }));
  EXPECT_EQ(outcome(ana, id)["tests"][0]["diagnosis"]["line"], 10);
}

TEST_F(Serve, AnUploadKeepsItsBytes) {
  start();
  write("l\xc3\xb6s \"1\".c", "// caf\xe9\r\n" + right);
  const Json result = judged(ana, "", upload("l\xc3\xb6s \"1\".c"));
  EXPECT_EQ(result["submission"], "l__s__1_.c");
  EXPECT_EQ(get(ana, "/submissions/1/source").body, "// caf\xe9\r\n" + right);
}

TEST_F(Serve, AZipIsOneProgramOfSeveralFiles) {
  start();
  write("parts/main.c", "#include \"add.h\"\n" + c_solution(R"(printf("%d\n", add(a, b));)"));
  write("parts/add.h", "static int add(int a, int b) { return a + b; }\n");
  write_zip_of(root() / "parts", root() / "parts.zip");
  EXPECT_EQ(judged(ana, "", upload("parts.zip"))["score"], 100);
  write("broken.zip", "no zip");
  const Json broken = judged(ana, "", upload("broken.zip"));
  EXPECT_EQ(broken["verdict"], "CE");
  EXPECT_THAT(broken.dump(), Not(HasSubstr(temporary_folder().native())));
}

TEST_F(Serve, TakesOutputsWhereTheProblemDoes) {
  configure(R"({"output_only": true})");
  start();
  EXPECT_EQ(send(ana, right).status, 400);
  write("outputs/large.out", "2000\n");
  write("outputs/notes.md", "");
  write_zip_of(root() / "outputs", root() / "outputs.zip");
  Json result = judged(ana, "", upload("outputs.zip"));
  EXPECT_THAT(result["unused_files"].dump(), HasSubstr("outputs.zip/notes.md"));
  write("1.out", "3\n");
  EXPECT_EQ(judged(bo, "", upload("1.out"))["tests"][0]["verdict"], "AC");
  write("sources.zip", get(organiser, "/sources.zip").body);
  EXPECT_EQ(judge({"grade", "sources.zip", "--json"}).json()["students"].size(), 2);
}

TEST_F(Serve, PastedCodeGetsTheNameThatUnitTestsImport) {
  write("stack/test_stack.py",
        "import unittest\nfrom stack import top\n"
        "class T(unittest.TestCase):\n  def test_top(self): self.assertEqual(top([1, 2]), 2)\n");
  start({"./stack", "--roster", "people.csv"});
  const std::string code = "def top(items): return items[-1]\n";
  EXPECT_EQ(judged(ana, code, {{"problem", "A"}, {"language", "python"}})["score"], 100);
  EXPECT_EQ(
      send(ana, code, {{"problem", "A"}, {"language", "python"}, {"name", "stack (1).py"}}).status,
      400);
  EXPECT_EQ(send(ana, code, {{"problem", "A"}, {"language", "c"}}).status, 400);
  EXPECT_EQ(
      judged(ana, code, {{"problem", "A"}, {"language", "python"}, {"name", "Stack.py"}})["score"],
      100);
}

TEST_F(Serve, OnlyLanguagesWithAStubAreOffered) {
  write("checkers/sum/stubs/grader.c",
        c_solution(R"(int add(int, int); printf("%d\n", add(a, b));)"));
  write("solutions/sum/accepted/add.c", "int add(int a, int b) { return a + b; }");
  configure(R"({"stubs": "stubs"})");
  start();
  EXPECT_EQ(get(ana, "/api/problems").json()["problems"][0]["languages"], Json::array({"c"}));
}

TEST_F(Serve, TheSourcesKeepALanguageThatNoExtensionTells) {
  if (!find_on_path("pypy3")) GTEST_SKIP() << "this needs PyPy";
  start();
  judged(ana, "import __pypy__\nprint(sum(map(int, input().split())))\n", {{"language", "pypy"}});
  write("sources.zip", get(organiser, "/sources.zip").body);
  EXPECT_EQ(judge({"grade", "sources.zip", "--json"}).json()["students"][0]["total"], 100);
}

TEST_F(Serve, NamesakesStayApartOnTheScoreboardAndInTheSources) {
  write("people.csv",
        "name,email\nBo,b.o@school.example\nBo,bo2@school.example\nAna,a@school.example\n");
  start();
  EXPECT_THAT(read("data/accounts.csv"), HasSubstr("b.o@school.example"));
  judged(bo, only_small);
  EXPECT_THAT(board(ana), ElementsAre("1 Bo 30", "2 Bo (2) 0", "2 Ana 0"));
  write("sources.zip", get(organiser, "/sources.zip").body);
  Json students =
      judge({"grade", "sources.zip", "--roster", "people.csv", "--json"}).json()["students"];
  EXPECT_EQ(students.size(), 3);
  for (const Json& student : students) EXPECT_EQ(student.at("final"), true) << student;
}

TEST_F(Serve, AnInputThatIsNoCallIsExplainedToItsAuthor) {
  ASSERT_EQ(judge({"new", "twice", "--kind", "call"}).status, 0);
  start({"twice", "--roster", "people.csv"});
  const std::string code = read_file(list_folder(root() / "solutions/twice/accepted").at(0));
  const Json result =
      judged(ana, code, {{"problem", "A"}, {"language", "python"}, {"input", "1 2 4"}});
  EXPECT_THAT(result.dump(), HasSubstr("JSON list"));
  EXPECT_THAT(get(organiser, "/organiser").body, Not(HasSubstr("judge error")));
}

TEST_F(Serve, MarksComeFromResultsOfDifferentTests) {
  start();
  for (const std::string& code : {ana, bo}) judged(code, wrong);
  edit("generators/sum/recipes.txt", "x2", "x40");
  ASSERT_EQ(judge({"gen", "--update"}).status, 0);
  organise("/api/rejudgings", {{"submission", 1}});
  outcome(ana, 1);
  EXPECT_THAT(get(organiser, "/marks.csv").body,
              HasSubstr("submission 2 was judged on other tests"));
}

TEST_F(Serve, ALaterStartDoesNotEndAFreeze) {
  start();
  organise("/api/scoreboard", {{"action", "freeze"}});
  organise("/api/times", {{"start", "now"}});
  judged(ana, right);
  EXPECT_THAT(board(bo), ElementsAre("1 Ana 0", "1 Bo 0"));
}

TEST_F(Serve, ADayAloneStartsARoundAtItsBeginning) {
  start();
  organise("/api/times", {{"start", "2200-01-05"}});
  EXPECT_THAT(get(organiser, "/organiser").body, HasSubstr("2200-01-05 00:00"));
}

TEST_F(Serve, AnotherListOfAccountsIsNotReplaced) {
  write("data/accounts.csv", "name,section\nAna,2\n");
  const Finished refused = judge({"serve", "--data", "data", "--port", "0"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("accounts.csv"));
  EXPECT_EQ(read("data/accounts.csv"), "name,section\nAna,2\n");
}

TEST_F(Serve, NoNameMovesASourceToAnotherProblem) {
  ASSERT_EQ(judge({"new", "twice"}).status, 0);
  start();
  judged(ana, right, {{"name", "twice.c"}});
  write("upload/twice/twice.c", right);
  write_zip_of(root() / "upload", root() / "upload.zip");
  EXPECT_EQ(judged(bo, "", upload("upload.zip"))["score"], 100);
  judged(bo, wrong, {{"name", "main.c"}});
  write("sources.zip", get(organiser, "/sources.zip").body);
  const Json graded =
      judge({"grade", "sources.zip", "--problem", "sum", "--rank", "--json"}).json();
  ASSERT_EQ(graded["students"].size(), 2);
  for (const Json& student : graded["students"]) EXPECT_EQ(student.at("total"), 100) << student;
}

TEST_F(Serve, GradeRanksTheSourcesAsTheServerDid) {
  set_contest(R"({"ranking": "icpc", "penalty_minutes": 7})");
  start();
  write("two/a.c", right);
  write("two/b.py", "print(0)\n");
  write_zip_of(root() / "two", root() / "two.zip");
  write("bad.zip", "PK\3\4");
  for (const char* const name : {"two.zip", "bad.zip"})
    EXPECT_EQ(judged(ana, "", upload(name))["verdict"], "CE");
  for (const std::string& program : {wrong, wrong, right}) judged(bo, program);
  write("sources.zip", get(organiser, "/sources.zip").body);
  const Json served = get(bo, "/api/scoreboard").json()["rows"][0];
  const Json students = judge({"grade", "sources.zip", "--rank", "--json"}).json()["students"];
  EXPECT_EQ(students[0].at("solved"), 0);
  EXPECT_EQ(students[1].at("penalty"), served.at("penalty"));
  EXPECT_GE(served.at("penalty"), 14);
}

TEST_F(Serve, APageWithoutAStatementShowsFiftySamples) {
  for (int i = 101; i <= 160; ++i)
    write(fmt::format("testdata/sum/sample/{}.in", i), fmt::format("{} 1\n", i));
  start();
  EXPECT_THAT(get(ana, "/problems/A").body,
              AllOf(HasSubstr("Sample 149"), Not(HasSubstr("Sample 150"))));
}

TEST_F(Serve, ABadRequestIsNoSubmission) {
  configure(R"({"source_limit_kib": 1})");
  start();
  EXPECT_EQ(send(ana, right, {{"language", "cobol"}}).status, 400);
  EXPECT_EQ(send(ana, right, {{"problem", "product"}}).status, 404);
  EXPECT_EQ(send(ana, right, {{"sample", true}}).status, 400);
  EXPECT_EQ(send(ana, " \n").status, 400);
  EXPECT_EQ(send(ana, std::string(1025, 'x')).status, 413);
  EXPECT_EQ(send(ana, std::string(9 * mebibyte, 'x')).status, 413);
  EXPECT_EQ(ask(ana, "POST", "/api/submissions", "[").status, 400);
  EXPECT_EQ(submit(ana, right, {{"problem", "a"}}), 1);
}

TEST_F(Serve, TheMarksAndTheSourcesAgreeWithGrade) {
  split_subtasks();
  set_contest(R"({"ranking": "best_subtasks"})");
  start();
  judged(ana, only_small);
  judged(ana, "a, b = map(int, input().split())\nprint(a + b if a > 10 or b == 2 else -1)\n",
         {{"language", "python"}});
  judged(bo, only_large);
  judged(bo, wrong);
  judged(bo, right, {{"samples", true}});
  EXPECT_THAT(board(ana), ElementsAre("1 Ana 100", "2 Bo 70"));

  write("sources.zip", get(organiser, "/sources.zip").body);
  const Finished graded = judge({"grade", "sources.zip", "--rank", "--csv", "marks.csv"});
  const auto without_notes = [](const std::string& csv) {
    Words rows;
    for (const std::string_view line : lines_of(csv))
      rows.emplace_back(line.substr(0, line.find(",yes,")));
    return rows;
  };
  EXPECT_THAT(without_notes(get(organiser, "/marks.csv").body),
              AllOf(testing::SizeIs(3), testing::Eq(without_notes(read("marks.csv")))))
      << graded;
}

TEST_F(Serve, UnderIcpcsRuleARejectedTryCostsAndAJudgeErrorDoesNot) {
  set_contest(R"({"ranking": "icpc"})");
  configure(R"({"checker": "checker.c"})");
  write("checkers/sum/checker.c", R"(#include <stdio.h>
    int main(int argc, char** argv) {
      int got = 0, wanted = 0;
      scanf("%d", &got);
      fscanf(fopen(argv[2], "r"), "%d", &wanted);
      if (got == 777) fputs("the jury's secret", stderr);
      return got == 777 ? 1 : got == wanted ? 42 : 43;
    })");
  start();
  judged(ana, wrong);
  Json failed = judged(bo, c_solution("puts(\"777\");"));
  EXPECT_EQ(failed["verdict"], "JE");
  EXPECT_EQ(failed["score"], nullptr);
  EXPECT_THAT(failed.dump() + get(bo, "/submissions/2").body, Not(HasSubstr("secret")));
  EXPECT_THAT(get(organiser, "/organiser").body, HasSubstr("1 judge error"));
  EXPECT_THAT(get(organiser, "/submissions/2").body, HasSubstr("secret"));
  for (const std::string& code : {ana, bo}) judged(code, right);
  Json rows = get(ana, "/api/scoreboard").json()["rows"];
  EXPECT_EQ(rows[0]["name"], "Bo");
  EXPECT_EQ(rows[0]["problems"][0]["tries"], 1);
  EXPECT_EQ(rows[1]["penalty"], 20 + rows[1]["problems"][0]["solved_minute"].get<int>());
}

TEST_F(Serve, RejudgingTakesNewTestsAndShowsWhoseScoreMoved) {
  start();
  const int lucky = submit(ana, c_solution(R"(printf("%d\n", a == 555 ? 0 : a + b);)"));
  outcome(ana, lucky);
  judged(bo, right);
  write("testdata/sum/manual/trap.in", "555 1\n");
  const HttpReply unlocked = post(organiser, "/api/rejudgings", {{"problem", "A"}});
  EXPECT_EQ(unlocked.status, 409);
  EXPECT_THAT(unlocked.body, HasSubstr("--update"));
  ASSERT_EQ(judge({"gen", "--update"}).status, 0);
  organise("/api/rejudgings", {{"problem", "A"}});
  EXPECT_EQ(outcome(ana, lucky)["score"], 30);
  EXPECT_THAT(board(ana), ElementsAre("1 Bo 100", "2 Ana 30"));
  EXPECT_THAT(
      get(organiser, "/rejudgings/1").body,
      AllOf(testing::ContainsRegex("Ana</th><td>100</td><td[^>]*>30<"), Not(HasSubstr(">Bo<"))));
}

TEST_F(Serve, ResultsOfOtherTestsAreNeverTakenForFinal) {
  start();
  judged(ana, right);
  stop(SIGTERM);
  configure(R"({"time_limit_s": 2})");
  start();
  EXPECT_THAT(server->errors_so_far(), HasSubstr("sum has changed since it judged 1 submission"));
  EXPECT_THAT(get(organiser, "/marks.csv").body,
              testing::ContainsRegex(",no,.?submission 1 was judged on other"));
  organise("/api/rejudgings");
  outcome(ana, 1);
  EXPECT_THAT(get(organiser, "/organiser").body, Not(HasSubstr("has changed")));
}

TEST_F(Serve, AfterTheEndASubmissionIsJudgedButDoesNotCount) {
  set_contest(R"({"start": "2020-01-01 09:00Z", "end": "2020-01-01 14:00Z"})");
  start();
  Json late = judged(ana, right);
  EXPECT_EQ(late["score"], 100);
  EXPECT_EQ(late["counts"], false);
  EXPECT_THAT(get(organiser, "/marks.csv").body, HasSubstr("does not count: after the end"));
  organise("/api/times", {{"start", "now"}, {"minutes", 60}});
  judged(bo, only_small);
  EXPECT_THAT(board(ana), ElementsAre("1 Bo 30", "2 Ana 0"));
}

TEST_F(Serve, AnOpenPageIsAnsweredWhenItHasChanged) {
  start();
  const auto version = find_match(R"re(data-version="([\d.]+)")re", get(ana, "/").body);
  ASSERT_TRUE(version);
  const LoopbackClient::Headers asking{{"Authorization", "Bearer " + ana},
                                       {"Judge-Version", (*version)[1]}};
  const LoopbackClient waiting(port);
  waiting.send_request("GET", "/", asking);
  submit(bo, right);
  organise("/api/announcements", {{"text", "Lunch"}});
  EXPECT_THAT(waiting.reply().status, testing::AnyOf(200, 204));
  EXPECT_THAT(ask_loopback(port, "GET", "/", asking).body, HasSubstr("Lunch"));
}

TEST_F(Serve, OneWhoFloodsDelaysOnlyThemselves) {
  start({"--roster", "people.csv", "-j", "2"});
  const std::string endless = c_solution("while (clock() < 3 * CLOCKS_PER_SEC) {}");
  int last = 0;
  for (int i = 0; i < 500; ++i) last = submit(ana, endless);
  for (int i = 0; i < 100 && send(ana, endless).status == 200;) ++i;
  EXPECT_EQ(judged(bo, right)["score"], 100);
  EXPECT_EQ(get(ana, fmt::format("/api/submissions/{}", last)).json()["status"], "queued");
  EXPECT_TRUE(eventually([&] { return send(ana, endless).status == 429; }));
}

}  // namespace
}  // namespace judge
