#include <algorithm>
#include <csignal>

#include "judge/base/text.h"
#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

class Watching : public ProjectTest {
 protected:
  void start(const Words& arguments) {
    judge({"gen"});
    running_.emplace(command(arguments));
  }

  // Waits until so many rounds have ended, and gives the last one's output.
  std::string after_round(std::size_t round) {
    const auto rounds = [&] {
      return std::ranges::count_if(
          lines_of(errors()), [](std::string_view line) { return line.starts_with("Watching"); });
    };
    EXPECT_TRUE(eventually([&] { return rounds() >= static_cast<std::ptrdiff_t>(round); }))
        << errors();
    const std::string output = running_.value().output_so_far();
    return output.substr(std::exchange(seen_, output.size()));
  }

  // As an editor does: to another name, and then over the old file.
  void save(const std::string& name, const std::string& content) const {
    replace_file(root() / name, content);
  }

  std::string errors() const { return running_.value().errors_so_far(); }

  Finished stop() {
    running_.value().send(SIGINT);
    return running_.value().finish();
  }

 private:
  std::optional<Running> running_;
  std::size_t seen_ = 0;
};

TEST_F(Watching, FollowsRenamesCompileErrorsAndHeaders) {
  write("s.c", c_solution());
  start({"score", "sum", "s.c", "--watch"});
  EXPECT_THAT(after_round(1), HasSubstr("100 / 100"));
  save("s.c", "no C");
  EXPECT_THAT(after_round(2), HasSubstr("compile error"));
  save("s.c", "#include \"inc/bias.h\"\n" + c_solution(R"(printf("%d\n", a + b + BIAS);)"));
  EXPECT_THAT(after_round(3), HasSubstr("bias.h"));
  save("inc/bias.h", "#define BIAS (a > 10)\n");
  EXPECT_THAT(after_round(4), HasSubstr("30 / 100"));
  EXPECT_EQ(stop().status, 130);
}

TEST_F(Watching, SurvivesABrokenConfigAndSeesANewSolution) {
  const std::string config = read("config.json");
  start({"verify", "--watch"});
  after_round(1);
  save("config.json", "{");
  after_round(2);
  EXPECT_THAT(errors(), HasSubstr("error: config.json"));
  save("config.json", config);
  EXPECT_THAT(after_round(3), HasSubstr("reused"));
  write_file(temporary_folder() / "new/zero.c", c_solution("puts(\"0\");"));
  fs::rename(temporary_folder() / "new", root() / "solutions/sum/wrong_answer");
  EXPECT_THAT(after_round(4), HasSubstr("wrong_answer/zero.c"));
  stop();
}

TEST_F(Watching, SeesATestInALinkedFolder) {
  fs::rename(root() / "testdata/sum/manual", root() / "elsewhere");
  fs::create_directory_symlink("../../elsewhere", root() / "testdata/sum/manual");
  start({"run", "--watch"});
  after_round(1);
  save("elsewhere/new.in", "7 7\n");
  EXPECT_THAT(after_round(2), HasSubstr("new AC"));
  stop();
}

TEST_F(Watching, SeesAPackagesTimeLimit) {
  write_files(root() / "pkg", {{"problem.yaml", "name: Sum\n"},
                               {"data/secret/1.in", "1 2\n"},
                               {"data/secret/1.ans", "3\n"},
                               {"submissions/accepted/add.c", c_solution()}});
  start({"run", "pkg", "--watch", "--json"});
  after_round(1);
  save("pkg/.timelimit", "7\n");
  EXPECT_EQ(Json::parse(after_round(2))["results"][0]["time_limit_s"], 7);
  stop();
}

TEST_F(Watching, AnEditCancelsTheRunThatItMadeStale) {
  configure(R"({"time_limit_s": 200})");
  write("s.c", c_solution("sleep(200);"));
  start({"score", "sum", "s.c", "--watch", "-vv"});
  ASSERT_TRUE(eventually([&] { return errors().find("running s.c") != std::string::npos; }));
  save("s.c", c_solution());
  EXPECT_TRUE(eventually([&] { return errors().find("Watching") != std::string::npos; }));
  const Finished finished = stop();
  EXPECT_THAT(finished.out, AllOf(HasSubstr("100 / 100"), Not(HasSubstr("TLE"))));
}

TEST_F(Watching, ItsOwnReportsAndUnrelatedFilesStartNothing) {
  write("subs/a.c", c_solution());
  start({"score", "sum", "subs", "--watch", "--csv", "subs/marks.csv"});
  after_round(1);
  for (const char* name : {"notes.txt", "subs/.a.c.swp", "subs/a.c~"}) write(name, "x");
  save("subs/b.c", c_solution());
  after_round(2);
  const std::string log = stop().err;
  EXPECT_EQ(log.substr(0, log.find("subs/b.c changed")).find(" changed"), std::string::npos) << log;
}

}  // namespace
}  // namespace judge
