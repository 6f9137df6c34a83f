#include <sys/resource.h>

#include "judge/serve/database.h"
#include "judge/tests/serve_fixture.h"

namespace judge {
namespace {

class ServeStorage : public ServerTest {
 protected:
  std::int64_t count_in_database(const char* query) const {
    std::int64_t count = 0;
    Database(root() / "data/judge.sqlite").run(query, {}, [&](const Database::Row& row) {
      count = row.number(0);
    });
    return count;
  }

  // To its writes, a limit on the size of files is a full disk.
  void limit_files_to(rlim_t bytes) const {
    const rlimit limit{bytes, RLIM_INFINITY};
    ASSERT_EQ(prlimit(server->id(), RLIMIT_FSIZE, &limit, nullptr), 0);
  }

  // Each is built anew.
  std::string numbered(int number) const {
    return fmt::format("{}// {} {}\n", right, number, port);
  }
};

TEST_F(ServeStorage, AfterAKillEachAcknowledgedSubmissionHasOneResult) {
  start();
  const std::string first_code = ana;
  std::vector<int> ids;
  for (int life = 0; life < 3; ++life) {
    for (int i = 0; i < 4; ++i) ids.push_back(submit(ana, numbered(i)));
    if (life == 1) outcome(ana, ids.front());
    stop(SIGKILL);
    start();
  }
  EXPECT_EQ(ana, first_code);
  for (const int id : ids) EXPECT_EQ(outcome(ana, id)["score"], 100);
  EXPECT_EQ(get(ana, "/api/scoreboard").json()["rows"][0]["problems"][0]["tries"], 12);
  EXPECT_EQ(count_in_database("SELECT count(*) FROM judgements"), 12);
}

TEST_F(ServeStorage, ASubmissionCountsByItsArrivalThoughItIsJudgedAfterTheEnd) {
  start();
  const int id = submit(ana, c_solution(R"(usleep(300000); printf("%d\n", a + b);)"));
  organise("/api/times", {{"end", "now"}});
  stop(SIGINT);
  start();
  EXPECT_EQ(outcome(ana, id)["score"], 100);
  judged(bo, right);
  EXPECT_THAT(board(ana), ElementsAre("1 Ana 100", "2 Bo 0"));
}

TEST_F(ServeStorage, AFullDiskAcknowledgesNothingAndLosesNothing) {
  start();
  std::vector<int> ids(4);
  for (int& id : ids) id = submit(ana, numbered(static_cast<int>(&id - ids.data())));
  limit_files_to(8 * kibibyte);
  EXPECT_EQ(send(bo, right).status, 507);
  EXPECT_EQ(get(bo, "/scoreboard").status, 200);
  limit_files_to(RLIM_INFINITY);
  for (const int id : ids)
    EXPECT_TRUE(eventually([&] { return outcome(ana, id)["score"] == 100; }));
  EXPECT_EQ(submit(bo, right), 5);
}

// In a mount namespace of the server's own, its temporary folder is a small disk.
TEST_F(ServeStorage, ACompilerWithoutRoomIsNoCompileError) {
  launcher = {"/usr/bin/unshare",
              "--map-root-user",
              "--mount",
              "/bin/sh",
              "-c",
              R"(mount -t tmpfs -o size=40m small "$TMPDIR" && exec "$0" "$@")"};
  if (judge({"--version"}).status != 0 || std::ranges::count(working_levels(), "reduced") == 0)
    GTEST_SKIP() << "this needs a mount namespace and Landlock";
  start({"--roster", "people.csv", "--sandbox", "reduced"});
  EXPECT_EQ(judged(ana, "no C")["verdict"], "CE");
  const fs::path filler =
      fmt::format("/proc/{}/root{}/filler", server->id(), temporary_folder().native());
  write_file(filler, std::string(fs::space(filler.parent_path()).available - 200 * kibibyte, 'x'));
  const int id = submit(ana, numbered(1));
  EXPECT_EQ(outcome(ana, id)["verdict"], "JE");
  fs::remove(filler);
  EXPECT_TRUE(eventually([&] { return outcome(ana, id)["score"] == 100; }));
}

TEST_F(ServeStorage, AMachinesFaultIsTriedAgainByItself) {
  start();
  const fs::path away = temporary_folder().native() + "-away";
  judged(bo, right);
  fs::rename(temporary_folder(), away);
  const int id = submit(ana, numbered(1));
  EXPECT_EQ(outcome(ana, id)["verdict"], "JE");
  fs::rename(away, temporary_folder());
  EXPECT_TRUE(eventually([&] { return outcome(ana, id)["score"] == 100; }));
}

TEST_F(ServeStorage, WhatTheOrganiserDidOutlastsARestart) {
  start();
  organise("/api/announcements", {{"text", "Lunch"}});
  organise("/api/scoreboard", {{"action", "freeze"}});
  judged(ana, right);
  organise("/api/rejudgings");
  stop(SIGKILL);
  start({});
  EXPECT_THAT(get(bo, "/").body, HasSubstr("Lunch"));
  EXPECT_EQ(outcome(ana, 1)["score"], 100);
  EXPECT_THAT(board(bo), ElementsAre("1 Ana 0", "1 Bo 0"));
  EXPECT_EQ(count_in_database("SELECT max(rejudging) FROM judgements"), 1);
}

TEST_F(ServeStorage, TwoServersCannotShareTheData) {
  start();
  const Finished second = judge({"serve", "--data", "data", "--port", "0"});
  EXPECT_EQ(second.status, 2);
  EXPECT_THAT(second.err, HasSubstr("another server"));
}

TEST_F(ServeStorage, ALaterOrAForeignDatabaseIsLeftAsItIs) {
  start();
  stop(SIGINT);
  for (const auto& [change, complaint] :
       {std::pair("PRAGMA user_version = 99", "a later judge"),
        std::pair("PRAGMA application_id = 0", "another program")}) {
    Database(root() / "data/judge.sqlite").run(change);
    const std::string before = read("data/judge.sqlite");
    EXPECT_THAT(judge({"serve", "--data", "data", "--port", "0"}).err, HasSubstr(complaint));
    EXPECT_TRUE(read("data/judge.sqlite") == before);
  }
}

}  // namespace
}  // namespace judge
