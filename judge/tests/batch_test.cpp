#include <csignal>

#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

// Three submissions, which score 100, 30 and 0.
class BatchTest : public ProjectTest {
 protected:
  BatchTest() {
    write("subs/ann.c", c_solution());
    write("subs/bo.c", c_solution(R"(printf("%d\n", a > 10 ? 0 : a + b);)"));
    write("subs/cy.c", c_solution("return 1;"));
  }

  void plan(const std::string& shards, const std::string& folder = "b") const {
    const Finished planned = judge({"batch", "plan", folder, "sum", "subs", "--shards", shards});
    ASSERT_EQ(planned.status, 0) << planned;
  }
  Finished work(const std::string& shard, const std::string& folder = "b") const {
    return judge({"batch", "work", folder, shard, "--json"});
  }
  Finished collect() const { return judge({"batch", "collect", "b", "--json"}); }

  static Json scores_in(const Finished& finished) {
    const Json document = finished.json();
    Json scores = Json::array();
    for (const Json& result : document.at("results")) scores.push_back(result["score"]);
    return scores;
  }

  // Without what differs from run to run.
  static Json lasting_part_of(const Finished& finished) {
    Json document = finished.json();
    for (Json& result : document.at("results")) {
      result.erase("host");
      for (Json& test : result["tests"]) {
        for (const char* measure : {"cpu_ms", "wall_ms", "memory_kib"}) test.erase(measure);
      }
    }
    return document;
  }

  void damage_frozen_copy_of(const std::string& name) const {
    for (const fs::path& file : list_files_below(root() / "b/files")) {
      if (read_file(file) == read(name)) write_file(file, "1 3\n");
    }
  }

  const Json all_scores{100, 30, 0};
};

TEST_F(BatchTest, GivesTheReportOfScoreWhateverTheNamesAndWithoutTheProject) {
  write("subs/d\xff 100%41 é.c", "// \xfe\n" + c_solution(R"(puts("\xff");)"));
  write("subs/notes.txt", "not a program");
  const Json expected = lasting_part_of(judge({"score", "sum", "subs", "--json"}));
  plan("5", "elsewhere/");
  fs::rename(root() / "elsewhere", root() / "b");
  for (const char* gone : {"config.json", "subs", "testdata"}) fs::remove_all(root() / gone);

  for (const char* shard : {"0", "1", "2", "3", "4"}) EXPECT_EQ(work(shard).status, 0);
  const Finished collected = collect();
  EXPECT_EQ(collected.status, 1);
  EXPECT_EQ(lasting_part_of(collected), expected);
  EXPECT_NE(collected.json()["results"][0].value("host", ""), "");
}

TEST_F(BatchTest, AMissingResultIsNamedAndIsNeverAZero) {
  plan("2");
  work("0");
  const Finished collected = collect();
  EXPECT_EQ(collected.status, 3);
  EXPECT_EQ(scores_in(collected), Json({100, nullptr, 0}));
  EXPECT_THAT(collected.err, HasSubstr("subs/bo.c: its result in shard 1 is missing"));
}

TEST_F(BatchTest, OnlyAlteredOrMisplacedResultsAreScoredAgain) {
  plan("1");
  work("0");
  write("b/results/0/2.json", read("b/results/0/0.json"));
  edit("b/results/0/1.json", R"("score":30)", R"("score":99)");
  EXPECT_EQ(scores_in(collect()), Json({100, nullptr, nullptr}));
  EXPECT_THAT(collect().err, HasSubstr("damaged"));
  EXPECT_EQ(work("0").json()["scored"], 2);
  EXPECT_EQ(scores_in(collect()), all_scores);
}

TEST_F(BatchTest, AResultOfAnotherBatchDoesNotCount) {
  plan("3", "other");
  work("0", "other");
  write("subs/ann.c", c_solution("return 1;"));
  plan("3");
  write("b/results/0/0.json", read("other/results/0/0.json"));
  EXPECT_EQ(scores_in(collect())[0], nullptr);
}

TEST_F(BatchTest, TwoWorkersMayShareAShard) {
  plan("1");
  Running twin(command({"batch", "work", "b", "0"}));
  EXPECT_EQ(work("0").status, 0);
  EXPECT_EQ(twin.finish().status, 0);
  EXPECT_EQ(scores_in(collect()), all_scores);
}

TEST_F(BatchTest, AWorkerReadsOnlyItsOwnShard) {
  plan("3");
  fs::remove(root() / "b/shards/1.json");
  damage_frozen_copy_of("subs/cy.c");
  EXPECT_EQ(work("0").status, 0);
  EXPECT_THAT(work("1").err, HasSubstr("1.json is missing"));
  EXPECT_THAT(work("2").err, AllOf(HasSubstr("subs/cy.c"), HasSubstr("is damaged")));
  EXPECT_THAT(work("3").err, HasSubstr("there is no shard 3"));
}

TEST_F(BatchTest, ADamagedTestFailsTheShard) {
  plan("1");
  damage_frozen_copy_of("testdata/sum/sample/1.in");
  EXPECT_EQ(work("0").status, 3);
  EXPECT_FALSE(has("b/results"));
}

TEST_F(BatchTest, AMissingLanguageFailsTheShardAndNotTheContributor) {
  write("subs/dee.py", "print(sum(map(int, input().split())))\n");
  plan("1");
  fs::create_directory(root() / "bin");
  fs::create_symlink(*find_on_path("gcc"), root() / "bin/gcc");
  environment = {"PATH=" + (root() / "bin").string()};
  const Finished worked = work("0");
  EXPECT_EQ(worked.status, 3);
  EXPECT_THAT(worked.err, HasSubstr("needs python3"));
  EXPECT_EQ(scores_in(collect()), Json({100, 30, 0, nullptr}));

  environment.clear();
  EXPECT_EQ(work("0").json()["scored"], 1);
}

TEST_F(BatchTest, AKilledCompilerIsNotACompileError) {
  plan("3");
  write("tools/gcc", "#!/bin/sh\n[ \"$1\" = --version ] || kill -TERM $$\n");
  fs::permissions(root() / "tools/gcc", fs::perms::owner_all);
  environment = {"PATH=" + (root() / "tools").string()};
  EXPECT_THAT(work("0").err, HasSubstr("subs/ann.c: the compiler"));
  EXPECT_FALSE(has("b/results"));
}

TEST_F(BatchTest, ACheckersFailureIsAResultAndNotTheWorkersFailure) {
  write("checkers/sum/check.c",
        "#include <stdio.h>\nint main(void) { int n; return scanf(\"%d\", &n) && n ? 42 : 1; }");
  configure(R"({"checker": "check.c"})");
  plan("3");
  EXPECT_EQ(work("1").status, 0);
  EXPECT_THAT(collect().json()["results"][1]["message"], HasSubstr("check.c"));
}

TEST_F(BatchTest, SubmissionsCannotReadTheBatch) {
  const std::string manifest = root() / "b/manifest.json";
  write("subs/ann.c", c_solution("if (fopen(\"" + manifest + R"(", "r")) return 1;
                                  printf("%d\n", a + b);)"));
  plan("3");
  work("0");
  EXPECT_EQ(scores_in(collect())[0], 100);
}

TEST_F(BatchTest, PlanLeavesAFolderInUseAlone) {
  const Finished planned = judge({"batch", "plan", "subs", "sum", "subs"});
  EXPECT_EQ(planned.status, 2);
  EXPECT_THAT(planned.err, HasSubstr("already in use"));
  EXPECT_EQ(list_folder(root() / "subs").size(), 3);
  EXPECT_EQ(judge({"batch", "plan", "b", "sum", "subs", "--shards", "0"}).status, 2);
}

TEST_F(BatchTest, ALaterFormatIsRefusedByName) {
  plan("1");
  edit("b/manifest.json", R"({"format":3,)", R"({"format":4,)");
  EXPECT_EQ(work("0").status, 2);
  EXPECT_THAT(work("0").err, AllOf(HasSubstr("manifest.json"), HasSubstr("later release")));
}

TEST_F(BatchTest, TheSameCommandGoesOnAfterAKillUnlessSomethingChanged) {
  write("subs/cy.c", c_solution("usleep(900000); return 1;"));
  const Words scoring{"score", "sum", "subs", "--batch", "b", "--json", "-j", "1"};
  Running first(command(scoring));
  ASSERT_TRUE(eventually([&] { return has("b/results/0/0.json"); }));
  first.send(SIGKILL);
  first.finish();
  const std::string finished_before = read("b/results/0/0.json");

  EXPECT_EQ(scores_in(judge(scoring)), all_scores);
  EXPECT_EQ(read("b/results/0/0.json"), finished_before);

  write("subs/cy.c", c_solution());
  EXPECT_THAT(judge(scoring).err, HasSubstr("have changed since b was planned"));
}

// The stand-in for Slurm keeps its queue in a file, and runs each job at once, with an empty
// environment. Files in its folder make it misbehave.
constexpr const char* stand_in_sbatch = R"sh(#!/bin/sh
cd "$(dirname "$0")"
echo "$*" >>submitted
[ -e refuses ] && { cat refuses >&2; exit 1; }
while [ $# -gt 2 ]; do
  case $1 in --array=*) ranges=${1#*=} ;; esac
  shift
done
if [ -e limit ] && { [ "$ranges" != "${ranges%[,-]*}" ] || [ -s queue ]; }; then
  cat limit >&2
  exit 1
fi
[ -z "$SBATCH_WAIT" ] || exit 1
indices=$(for range in $(echo "$ranges" | tr , ' '); do seq "${range%-*}" "${range#*-}"; done)
if [ -e small_arrays ] && [ "${ranges##*[,-]}" -gt 1 ]; then
  echo "Invalid job array specification" >&2
  exit 1
fi
for index in $indices; do
  if [ -e holds ]; then echo "$index PENDING $2 PartitionDown" >>queue; continue; fi
  [ -e loses_all ] || rm loses_one 2>/dev/null || env -i SLURM_ARRAY_TASK_ID="$index" sh "$1" "$2"
done
exit 0
)sh";

constexpr const char* stand_in_squeue = R"sh(#!/bin/sh
cd "$(dirname "$0")"
if [ -e submitted ] && rm falls_silent 2>/dev/null; then
  echo "Unable to contact slurm controller" >&2
  exit 1
fi
echo "$SLURM_CLUSTERS" >asked
cat queue
)sh";

constexpr const char* stand_in_scancel = R"sh(#!/bin/sh
cd "$(dirname "$0")"
[ -e slow ] && sleep 3
printf %s "$SLURM_CLUSTERS" >queue
)sh";

class OnSlurm : public BatchTest {
 protected:
  OnSlurm() {
    write_files(root() / "slurm", {{"sbatch", stand_in_sbatch},
                                   {"squeue", stand_in_squeue},
                                   {"scancel", stand_in_scancel},
                                   {"queue", ""}});
    for (const fs::path& file : list_folder(root() / "slurm")) {
      fs::permissions(file, fs::perms::owner_all);
    }
    environment = {"PATH=" + (root() / "slurm").string() + ":" + std::getenv("PATH")};
  }

  std::ptrdiff_t arrays_submitted() const {
    const std::string lines = read("slurm/submitted");
    return std::count(lines.begin(), lines.end(), '\n');
  }

  Finished signal_while_jobs_wait(int signal) const {
    write("slurm/holds", "");
    Running running(command(scoring));
    EXPECT_TRUE(eventually(
        [&] { return running.errors_so_far().find("PartitionDown") != std::string::npos; }));
    running.send(signal);
    return running.finish();
  }

  Words scoring{"score", "sum", "subs", "--on", "slurm", "--batch", "b", "--shards", "3", "--json"};
};

TEST_F(OnSlurm, PassesTheSitesOptionsOn) {
  const Finished scored = judge({"score", "sum", "subs", "--on", "slurm", "--json", "--partition",
                                 "p", "--account", "a", "--time", "5", "--sbatch=--mem=4G"});
  EXPECT_EQ(scores_in(scored), all_scores) << scored;
  EXPECT_THAT(read("slurm/submitted"),
              HasSubstr("--partition=p --account=a --time=5 --mem=4G --export=NONE"));
}

TEST_F(OnSlurm, OutlastsALostJobAndASilentController) {
  write("slurm/loses_one", "");
  write("slurm/falls_silent", "");
  const Finished scored = judge(scoring);
  EXPECT_EQ(scores_in(scored), all_scores) << scored;
  EXPECT_THAT(scored.err, AllOf(HasSubstr("does not answer"), HasSubstr("submitted 1 shard: 0")));
}

TEST_F(OnSlurm, GivesUpAfterThreeJobsInVain) {
  write("slurm/loses_all", "");
  const Finished scored = judge(scoring);
  EXPECT_EQ(scored.status, 3);
  EXPECT_THAT(scored.err, HasSubstr("gave up on shard 0"));
  EXPECT_EQ(arrays_submitted(), 3);
}

TEST_F(OnSlurm, FitsItsArraysToTheSitesLimit) {
  write("slurm/small_arrays", "");
  EXPECT_EQ(scores_in(judge(scoring)), all_scores);
}

TEST_F(OnSlurm, KeepsWithinEveryLimitOnSubmittedJobs) {
  for (const char* limit :
       {"AssocGrpSubmitJobsLimit", "AssocMaxSubmitJobLimit", "MaxSubmitJobsPerAccount",
        "QOSGrpSubmitJobsLimit", "QOSMaxSubmitJobPerUserLimit",
        "Slurm job queue full, sleeping and retrying"}) {
    write("slurm/limit", limit);
    EXPECT_EQ(scores_in(judge(scoring)), all_scores) << limit;
    fs::remove_all(root() / "b/results/1");
    fs::remove_all(root() / "b/results/2");
  }
}

TEST_F(OnSlurm, WaitsForRoomWhileItsOwnJobsFillTheQueue) {
  write("slurm/limit", "AssocGrpSubmitJobsLimit");
  EXPECT_THAT(signal_while_jobs_wait(SIGINT).err, HasSubstr("must wait for room"));
}

TEST_F(OnSlurm, FollowsAndCancelsJobsOnAnotherCluster) {
  const auto expect_cluster = [&](const std::string& name) {
    signal_while_jobs_wait(SIGINT);
    EXPECT_EQ(read("slurm/asked"), name + "\n");
    EXPECT_EQ(read("slurm/queue"), name);
  };
  environment.emplace_back("SBATCH_CLUSTERS=one");
  expect_cluster("one");
  scoring.emplace_back("--sbatch=-Mtwo");
  expect_cluster("two");
  scoring.emplace_back("--sbatch=--clusters=three,four");
  expect_cluster("three,four");
}

TEST_F(OnSlurm, RefusesOptionsThatWouldLoseTheJobsBeforeSendingAny) {
  for (const std::string option : {"--wait", "-vW", "--test", "--wrap=ls", "-a1-9", "--job-name=x",
                                   "--export=ALL", "-M", "--", "mem"}) {
    const Finished refused = judge({"score", "sum", "subs", "--on=slurm", "--sbatch=" + option});
    EXPECT_EQ(refused.status, 2) << option;
    EXPECT_THAT(refused.err, HasSubstr("--sbatch"));
  }
  EXPECT_FALSE(has("slurm/submitted"));

  environment.emplace_back("SBATCH_WAIT=1");
  scoring.insert(scoring.end(), {"--sbatch=--wait-all-nodes=1", "--sbatch=-Aa", "--sbatch=-O"});
  EXPECT_EQ(scores_in(judge(scoring)), all_scores);
}

TEST_F(OnSlurm, SaysWhyAJobWasRefused) {
  write("slurm/refuses", "sbatch: error: invalid account");
  const Finished scored = judge(scoring);
  EXPECT_EQ(scored.status, 3);
  EXPECT_THAT(scored.err, HasSubstr("Slurm refused the job: sbatch: error: invalid account"));
}

TEST_F(OnSlurm, SaysWhenThereIsNone) {
  environment = {"PATH=/nowhere"};
  EXPECT_THAT(judge(scoring).err, HasSubstr("there is no Slurm here"));
  EXPECT_FALSE(has("b"));
}

TEST_F(OnSlurm, CtrlCCancelsTheJobsEvenIfThatIsSlow) {
  write("slurm/slow", "");
  const Finished stopped = signal_while_jobs_wait(SIGINT);
  EXPECT_EQ(stopped.status, 130);
  EXPECT_THAT(stopped.err, HasSubstr("cancelled the remaining jobs"));
  EXPECT_EQ(read("slurm/queue"), "");
}

TEST_F(OnSlurm, JobsOutliveALostTerminalAndAreNotSubmittedTwice) {
  EXPECT_THAT(signal_while_jobs_wait(SIGHUP).err, HasSubstr(" batch resume "));
  Running again(command({"batch", "resume", "b", "--on", "slurm", "--json"}));
  EXPECT_TRUE(
      eventually([&] { return again.errors_so_far().find("PartitionDown") != std::string::npos; }));
  for (const char* shard : {"0", "1", "2"}) work(shard);
  EXPECT_EQ(scores_in(again.finish()), all_scores);
  EXPECT_EQ(arrays_submitted(), 1);
  EXPECT_EQ(read("slurm/queue"), "") << "jobs with nothing left to do are cancelled";
}

class DiffCommand : public BatchTest {
 protected:
  void save_scores(const std::string& name) const {
    write(name, judge({"score", "sum", "subs", "--json"}).out);
  }
};

TEST_F(DiffCommand, NamesWhoMovedAndOnWhichTest) {
  save_scores("old.json");
  fs::rename(root() / "subs/bo.c", root() / "subs/ann.c");
  write("subs/dee.c", c_solution());
  save_scores("new.json");

  const Finished shown_diff = judge({"diff", "old.json", "new.json"});
  EXPECT_EQ(shown_diff.status, 1);
  EXPECT_THAT(shown_diff.out, AllOf(HasSubstr("manual/large: AC → WA"),
                                    HasSubstr("1 moved, 1 added, 1 removed, 1 unchanged")));
  const Json changes = judge({"diff", "old.json", "new.json", "--json"}).json();
  EXPECT_EQ(changes["moved"][0]["new"]["score"], 30);
  EXPECT_EQ(changes["moved"][0]["tests"][0]["name"], "manual/large");
  EXPECT_EQ(changes["removed"][0]["submission"], "subs/bo.c");
}

TEST_F(DiffCommand, AJudgeErrorIsNoScoreRatherThanZero) {
  save_scores("old.json");
  plan("1");
  write("new.json", collect().out);
  EXPECT_THAT(judge({"diff", "old.json", "new.json"}).out,
              AllOf(HasSubstr("JE no score"), HasSubstr("3 moved")));
}

TEST_F(DiffCommand, ReadsAFileAsWindowsSavesIt) {
  save_scores("old.json");
  write("new.json", "\xEF\xBB\xBF" + read("old.json"));
  edit("new.json", "\n", "\r\n");
  EXPECT_EQ(judge({"diff", "old.json", "new.json"}).status, 0);
}

TEST_F(DiffCommand, SaysWhatIsWrongWithAFile) {
  const std::map<std::string, std::string> complaints{
      {R"({"format": 2, "results": []})", "format 2"},
      {R"({"format": 1, "error": "no disk"})", "no disk"},
      {R"({"results": [7]})", "results[0]"},
      {R"({"results": [)", "line 1"},
      {"[]", "found a list"},
      {std::string(100'000, '['), "nested"}};
  for (const auto& [text, complaint] : complaints) {
    write("bad.json", text);
    const Finished refused = judge({"diff", "bad.json", "bad.json"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, AllOf(HasSubstr("bad.json"), HasSubstr(complaint)));
  }
}

TEST_F(OnSlurm, GradesAClassWithAProblemThatNobodySolved) {
  Json config = Json::parse(read("config.json"));
  config["problems"]["echo"] = {{"time_limit_s", 1}, {"memory_limit_mib", 64}};
  write_files(root(), {{"config.json", config.dump()},
                       {"testdata/echo/sample/1.in", "1\n"},
                       {"testdata/echo/sample/1.ans", "1\n"},
                       {"class/ann/sum.c", read("subs/ann.c")},
                       {"class/bo/sum.c", read("subs/bo.c")}});
  const Finished graded = judge({"grade", "class", "--on", "slurm", "--shards", "2", "--json"});
  ASSERT_EQ(graded.status, 1) << graded;
  EXPECT_EQ(graded.json()["students"][0]["total"], 100);
  EXPECT_EQ(graded.json()["students"][1]["total"], 30);
  EXPECT_EQ(arrays_submitted(), 1);
}

}  // namespace
}  // namespace judge
