#include "judge/base/archive.h"
#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

// The fixture's problem is B, and a copy of it, "twin", is A.
class WholeContest : public ProjectTest {
 protected:
  WholeContest() {
    for (const char* const part : {"testdata", "generators", "solutions"})
      fs::copy(root() / part / "sum", root() / part / "twin", fs::copy_options::recursive);
    Json config = Json::parse(read("config.json"));
    config["problems"]["twin"] = config["problems"]["sum"];
    write("config.json", config.dump());
    describe({{"ranking", "best_subtasks"}});
  }

  void describe(const Json& more) {
    contest_ = {{"title", "Spring #1"},
                {"date", "4 March 2027"},
                {"problems", {{"A", "twin"}, {"B", "sum"}}},
                {"start", "2027-03-04 09:00 +00:00"},
                {"end", "2027-03-04 14:00 +00:00"},
                {"freeze", "2027-03-04 13:00 +00:00"},
                {"rules", {"Bring a pencil."}}};
    contest_.update(more);
    Json config = Json::parse(read("config.json"));
    config["contest"] = contest_;
    write("config.json", config.dump());
  }

  // What a new project has after an export and an import.
  Json after_round_trip(const std::string& format) {
    environment = {"TZ=UTC0"};
    const Finished exported = judge({"export", ".", "out", "--format", format, "--no-verify"});
    EXPECT_EQ(exported.status, 0) << exported;
    const TempDir other;
    fs::rename(root() / "out", other.path() / "out");
    fs::rename(root(), other.path() / "old");
    fs::create_directory(root());
    const Finished imported = judge({"import", other.path() / "out", "--no-verify"});
    EXPECT_EQ(imported.status, 0) << imported;
    return Json::parse(read("config.json"))["contest"];
  }

  Json contest_;
};

TEST_F(WholeContest, ComesBackFromAnIcpcPackage) {
  EXPECT_EQ(after_round_trip("2025-09"), contest_);
}

TEST_F(WholeContest, ComesBackFromCms) { EXPECT_EQ(after_round_trip("cms"), contest_); }

TEST_F(WholeContest, WhatCmsCannotSayComesBackToo) {
  describe(
      {{"ranking", "icpc"}, {"penalty_minutes", 7}, {"problems", {{"X", "sum"}, {"Y", "twin"}}}});
  EXPECT_EQ(after_round_trip("cms"), contest_);
}

TEST_F(WholeContest, PointsStillRankIfNobodyHasChosenARule) {
  Json config = Json::parse(read("config.json"));
  config.erase("contest");
  write("config.json", config.dump());
  EXPECT_EQ(after_round_trip("2025-09")["ranking"], "best_submission");
}

TEST_F(WholeContest, RankedMarksCanBeWrittenAgain) {
  write("class/ann/B.c", c_solution());
  const Words command{"grade", "class", "--rank", "--csv", "marks.csv"};
  const int first = judge(command).status;
  EXPECT_THAT(read("marks.csv"), HasSubstr(",rank,final,"));
  EXPECT_EQ(judge(command).status, first);
}

TEST_F(WholeContest, NothingIsExportedIfAProblemCannotBe) {
  write("testdata/sum/manual/large.in", "5000 1\n");
  EXPECT_NE(judge({"export", ".", "out", "--no-verify"}).status, 0);
  EXPECT_FALSE(has("out"));
}

TEST_F(WholeContest, GradeKnowsLettersAndRanks) {
  const std::string only_small = c_solution(R"(printf("%d\n", a <= 10 ? a + b : -1);)");
  write("class/ann/B.c", only_small);
  write("class/bo/a.c", c_solution());
  write("class/cy/sum/a.c", only_small);
  const Json students = judge({"grade", "class", "--rank", "--json"}).json()["students"];
  Json seen;
  for (const Json& one : students)
    seen.push_back({one["rank"], one["problems"][0]["score"], one["problems"][1]["score"]});
  EXPECT_EQ(seen, Json::parse("[[2, 0, 30], [1, 100, 0], [2, 0, 30]]"));
}

TEST_F(WholeContest, ABatchKeepsTheRanking) {
  describe({{"ranking", "icpc"}});
  write("class/ann/B.c", c_solution("return 1;"));
  write("class/bo/A.c", c_solution());
  const Finished run = judge({"grade", "class", "--rank", "--json", "--batch", "batch"});
  EXPECT_EQ(run.json()["students"][1]["solved"], 1) << run;
  EXPECT_EQ(run.json()["students"][0]["rank"], 2);
}

TEST_F(WholeContest, TheKitNeedsNoStatement) {
  fs::remove(root() / "testdata/sum/statement.md");
  write("testdata/sum/attachments/start.py", "pass\n");
  ASSERT_EQ(judge({"statement", "sum", "--out", "out", "--kit"}).status, 0);
  const fs::path kit = root() / "kit";
  unpack_archive(root() / "out/sum.kit.zip", kit);
  EXPECT_THAT(list_files_below(kit),
              ElementsAre(kit / "samples/1.ans", kit / "samples/1.in", kit / "start.py"));
}

TEST_F(WholeContest, VerifyGivesEachSolutionsSubtasks) {
  write("solutions/sum/wrong_answer/small.c",
        c_solution(R"(printf("%d\n", a <= 10 ? a + b : -1);)"));
  const Json report =
      judge({"verify", "sum", "--solution", "wrong_answer/small.c", "--json"}).json();
  const Json& subtasks = report["problems"][0]["solutions"][0]["subtasks"];
  EXPECT_EQ(subtasks[0]["score"], 30);
  EXPECT_EQ(subtasks[1]["verdict"], "WA");
  EXPECT_THAT(judge({"verify", "sum", "--solution", "wrong_answer/small.c"}).out,
              testing::ContainsRegex("small.c +30 +WA\n"));
}

}  // namespace
}  // namespace judge
