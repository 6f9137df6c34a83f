#include <cstdlib>
#include <nlohmann/json.hpp>

#include "judge/base/archive.h"
#include "judge/base/text.h"
#include "judge/formats/catalog/catalog.h"
#include "judge/formats/common/contest_keys.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

class ContestFolder : public testing::Test {
 protected:
  // NOLINTBEGIN(concurrency-mt-unsafe)
  ContestFolder() {
    fs::current_path(scratch_.path());
    setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
  }
  ~ContestFolder() override {
    fs::current_path(start_);
    unsetenv("TZ");
  }
  // NOLINTEND(concurrency-mt-unsafe)

  static void add_packages(const FileTree& more) {
    for (const std::string name : {"c/ant", "c/bee", "c/cow"})
      write_files(name, {{"problem.yaml", ""}, {"data/secret/1.in", "1\n"}});
    write_files("c", more);
  }

  static void add_project(const std::string& contest) {
    write_file("config.json", R"({"format": 1, "defaults": {"time_limit_s": 1,
      "memory_limit_mib": 64, "reference": "a.c"}, "problems": {"ant": {}, "bee": {}, "cow": {}},
      "contest": )" + contest + "}");
  }

  Contest read(const std::vector<std::string>& given = {}) {
    return catalog_.contest(given, [&](const std::string& text) { warnings_.push_back(text); });
  }

  std::string letters(const std::vector<std::string>& given = {}) {
    std::vector<std::string> parts;
    for (const ContestProblem& problem : read(given).problems)
      parts.push_back(problem.letter + "=" + problem.argument);
    return join(parts, " ");
  }

  std::string times(const std::vector<std::string>& given = {}) {
    const nlohmann::ordered_json keys = contest_keys(read(given));
    return join({keys.value("start", ""), keys.value("freeze", ""), keys.value("end", "")}, ", ");
  }

  std::string refusal(const std::string& contest) {
    add_project(contest);
    return error_from([&] { read(); });
  }

  fs::path start_ = fs::current_path();
  TempDir scratch_;
  Catalog catalog_;
  std::vector<std::string> warnings_;
};

TEST_F(ContestFolder, AnyProblemsAreAContest) {
  add_packages({});
  EXPECT_EQ(read({"c/cow", "c/ant"}), (Contest{.problems = {{"A", "c/cow"}, {"B", "c/ant"}}}));
}

TEST_F(ContestFolder, AProjectsContestLeavesOutWhatItDoesNotList) {
  add_project(R"({"problems": ["cow", "ant"]})");
  EXPECT_EQ(letters(), "A=cow B=ant");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("bee is left out")));
}

TEST_F(ContestFolder, NamedProblemsKeepTheirLettersAndTheRules) {
  add_project(
      R"({"problems": {"A": "cow", "P2": "ant"}, "ranking": "ICPC", "penalty_minutes": 5})");
  EXPECT_EQ(letters({"bee", "ant"}), "P2=ant B=bee");
  EXPECT_EQ(read({"ant"}).penalty_minutes, 5);
}

TEST_F(ContestFolder, WithoutAListAllProblemsHaveLetters) {
  add_project(R"({"title": "Spring"})");
  EXPECT_EQ(letters({"cow"}), "C=cow");
}

TEST_F(ContestFolder, TheEndIsInTheStartsZone) {
  add_project(R"({"start": "2027-07-03 09:00+05:00", "end": "2027-07-03 14:00"})");
  EXPECT_EQ(read().end.value() - read().start.value(), std::chrono::hours(5));
}

TEST_F(ContestFolder, TimesWithoutAZoneAreLocal) {
  add_project(R"({"date": "3 July 2027", "start": "9:00 am", "end": "14:00", "freeze": "1 hour"})");
  EXPECT_EQ(times(), "2027-07-03 09:00 +02:00, 2027-07-03 13:00 +02:00, 2027-07-03 14:00 +02:00");
}

TEST_F(ContestFolder, DaysAloneAreWholeDays) {
  add_project(R"({"start": "2027-01-04", "end": "2027-01-05"})");
  EXPECT_EQ(times(), "2027-01-04 00:00 +01:00, , 2027-01-06 00:00 +01:00");
}

TEST_F(ContestFolder, AFaultInTheContestNamesItsPlace) {
  EXPECT_THAT(refusal(R"({"start": "2027-10-31 02:30"})"),
              AllOf(HasSubstr("contest.start"), HasSubstr("comes twice")));
  EXPECT_THAT(refusal(R"({"start": "2027-03-28 02:30"})"), HasSubstr("does not exist"));
  EXPECT_THAT(refusal(R"({"start": "2027-03-04 9:00", "end": "8:00"})"), HasSubstr("contest.end"));
  EXPECT_THAT(refusal(R"({"start": "2027-03-04 9:00", "end": "2h", "freeze": "3h"})"),
              HasSubstr("contest.freeze"));
  EXPECT_THAT(refusal(R"({"problems": ["bea"]})"), HasSubstr(R"(did you mean "bee")"));
  EXPECT_THAT(refusal(R"({"problems": {"a": "bee", "A": "ant"}})"), HasSubstr("the letter A"));
  EXPECT_THAT(refusal(R"({"problems": {"../x": "bee"}})"), HasSubstr("letters and digits"));
  EXPECT_THAT(refusal(R"({"penalty_minutes": 3})"), HasSubstr("icpc"));
}

TEST_F(ContestFolder, ReadsAnIcpcPackage) {
  add_packages(
      {{"contest.yaml",
        "name: x\nstart_time: 2027-01-04T12:00:30-05:00\nduration: 5:00:00.000\n"
        "scoreboard_freeze_duration: 1:00:00\npenalty_time: 0:10:00\n"},
       {"problems.yaml", "- {id: cow, label: A}\n- {id: elk, label: B}\n- {id: ant, label: C}\n"}});
  EXPECT_EQ(letters({"c"}), "A=c/cow C=c/ant");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("elk, is missing"), HasSubstr("bee is left out")));
  EXPECT_EQ(times({"c/ant"}),
            "2027-01-04 12:00:30 -05:00, 2027-01-04 16:00:30 -05:00, 2027-01-04 17:00:30 -05:00");
  EXPECT_EQ(read({"c"}).ranking, Ranking::icpc);
  EXPECT_EQ(read({"c"}).penalty_minutes, 10);
}

TEST_F(ContestFolder, ReadsAnOlderProblemSetInAnArchive) {
  add_packages({{"problemset.yaml", "problems:\n- {letter: X, short-name: bee}\n"}});
  write_zip_of("c", "all.zip");
  EXPECT_EQ(letters({"all.zip"}), "X=all.zip/bee");
}

TEST_F(ContestFolder, AnArchiveMayGoByItsLetter) {
  add_packages({{"problems.yaml", "- {id: elk, label: E}\n"}});
  write_zip_of("c/ant", "c/E.zip");
  EXPECT_EQ(letters({"c"}), "E=c/E.zip");
}

TEST_F(ContestFolder, TheContestThatIsNamedGoesBeforeOneWithinIt) {
  add_packages({{"problems.yaml", "- {id: cow, label: A}\n"},
                {"a_trial/problems.yaml", "- {id: cow, label: T}\n"},
                {"a_trial/cow/problem.yaml", ""}});
  EXPECT_EQ(letters({"c"}), "A=c/cow");
  EXPECT_EQ(letters({"c/a_trial/cow"}), "T=c/a_trial/cow");
}

TEST_F(ContestFolder, ReadsAnItalianContest) {
  write_files("c", {{"contest.yaml",
                     "description: Gara\ntasks: [y, x]\nstart: 1800000000\nstop: 1800003600\n"},
                    {"x/task.yaml", "score_mode: max_subtask\n"},
                    {"y/task.yaml.orig", "title: Y\n"}});
  EXPECT_EQ(letters({"c"}), "A=c/y B=c/x");
  EXPECT_EQ(times({"c"}), "2027-01-15 09:00 +01:00, , 2027-01-15 10:00 +01:00");
  EXPECT_EQ(read({"c"}).ranking, Ranking::best_subtasks);
  EXPECT_THAT(warnings_, IsEmpty());
}

TEST_F(ContestFolder, SaysWhereItRanksUnlikeTheContestsOwnSystem) {
  write_files("c", {{"contest.yaml", "tasks: [x]\n"}, {"x/task.yaml", "title: X\n"}});
  EXPECT_EQ(read({"c"}).ranking, Ranking::best_submission);
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("max_tokened_last for x")));
}

TEST_F(ContestFolder, ReadsPolygonsLetters) {
  write_files("c",
              {{"contest.xml", R"(<contest><names><name language="english" value="Cup"/></names>
    <problems><problem index="b" url="https://example.org/p/me/x"/></problems></contest>)"},
               {"problems/x/problem.xml", ""}});
  EXPECT_EQ(letters({"c/problems/x"}), "B=c/problems/x");
  EXPECT_EQ(read({"c"}).title, "Cup");
}

}  // namespace
}  // namespace judge
