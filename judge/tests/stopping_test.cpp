#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <csignal>

#include "judge/tests/support/project_fixture.h"
#include "judge/tests/support/zip.h"

namespace judge {
namespace {

// Judges that are stopped while they wait on a named pipe.
class Stopping : public ProjectTest {
 protected:
  Stopping() {
    mkfifo(pipe_path.c_str(), 0600);
    write_zip(root() / "p.zip", {{"p/problem.yaml", "name: p\nlimits:\n  time_limit: 1\n"},
                                 {"p/data/secret/1.in", "1 2\n"},
                                 {"p/data/secret/1.ans", "3\n"},
                                 {"p/submissions/accepted/a.c", c_solution()}});
  }

  bool has_drafted_its_report() const {
    return std::ranges::any_of(list_folder(temporary_folder()),
                               [](const fs::path& folder) { return fs::exists(folder / "draft"); });
  }

  const fs::path pipe_path = root() / "pipe";
  const Words reporting{"score", "p.zip", "solutions/sum", "--csv", "pipe"};
};

TEST_F(Stopping, EndsAReadFromASilentPipe) {
  for (const char* name : {"diff", "compare"}) {
    for (const int signal : {SIGINT, SIGTERM}) {
      Running running(command({name, "pipe", "pipe"}));
      Fd writer;
      ASSERT_TRUE(eventually([&] {
        writer = Fd(open(pipe_path.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC));
        return static_cast<bool>(writer);
      }));
      running.send(signal);
      EXPECT_EQ(running.finish().status, 130) << name;
    }
  }
}

TEST_F(Stopping, EndsAWriteToAFullStdout) {
  const Fd pipe(open(pipe_path.c_str(), O_RDWR | O_CLOEXEC));
  const int capacity = fcntl(pipe.get(), F_SETPIPE_SZ, 1);
  write("generators/sum/recipes.txt", "many pair 10 x" + std::to_string(capacity / 100) + "\n");
  launcher = {"/bin/sh", "-c", R"(exec "$0" "$@" >pipe)"};
  Running running(command({"run", "--json"}));
  ASSERT_TRUE(eventually([&] {
    int waiting = 0;
    return ioctl(pipe.get(), FIONREAD, &waiting) == 0 && waiting > 0;
  }));
  running.send(SIGINT);
  EXPECT_EQ(running.finish().status, 130);
}

TEST_F(Stopping, CleansUpAfterAReportThatNobodyReads) {
  Running running(command(reporting));
  ASSERT_TRUE(eventually([&] { return has_drafted_its_report(); }));
  running.send(SIGINT);
  const Finished stopped = running.finish();
  EXPECT_EQ(stopped.status, 130);
  EXPECT_THAT(stopped.err, HasSubstr("interrupted"));
  EXPECT_TRUE(fs::is_empty(temporary_folder()));
}

TEST_F(Stopping, AnyCommandRemovesWhatAKilledJudgeLeftButNotALiveOnes) {
  Running running(command(reporting));
  ASSERT_TRUE(eventually([&] { return has_drafted_its_report(); }));
  judge({"list"});
  EXPECT_TRUE(has_drafted_its_report());
  running.send(SIGKILL);
  running.finish();
  EXPECT_TRUE(has_drafted_its_report());
  judge({"list"});
  EXPECT_TRUE(fs::is_empty(temporary_folder()));
}

TEST_F(Stopping, ExportAndPlanRemoveAKilledJudgesDrafts) {
  write("testdata/sum/statement.md", "# Sum\n");
  const auto abandon_draft_in = [&](const std::string& folder) {
    fs::create_directories(root() / folder);
    const TempDir draft(root() / folder, ".draft-");
    write_file(draft.path() / "secret.in", "");
    _exit(0);
  };
  const std::map<std::string, Words> commands{{"a", {"export", "sum", "a/sum"}},
                                              {"b", {"export", "sum", "b"}},
                                              {"c", {"batch", "plan", "c/d", "sum", "solutions"}}};
  for (const auto& [folder, words] : commands) {
    EXPECT_EXIT(abandon_draft_in(folder), testing::ExitedWithCode(0), "");
    const Finished finished = judge(words);
    EXPECT_EQ(finished.status, 0) << finished;
    EXPECT_EQ(list_folder(root() / folder, Hidden::include), list_folder(root() / folder));
  }
}

}  // namespace
}  // namespace judge
