#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

// A copy of what judge 1.0.0 wrote. "split" has a custom checker, and "guess" is interactive.
class Release1 : public ProjectTest, public testing::WithParamInterface<std::string> {
 protected:
  Release1() {
    fs::remove_all(root());
    fs::copy(JUDGE_SOURCE_DIR "/judge/tests/release_1.0", root(), fs::copy_options::recursive);
  }

  // Every field that the release wrote has the same value, apart from measurements, wording and
  // the path of judge itself. New fields may appear.
  void expect_released_results(const Finished& finished) const {
    ASSERT_EQ(finished.status, 1) << finished;
    for (const Json& change : Json::diff(Json::parse(read(saved)), finished.json())) {
      const Json::json_pointer place(change["path"].get<std::string>());
      if (change["op"] == "add" && place.back() != "-") continue;
      EXPECT_THAT(place.back(), testing::AnyOf("cpu_ms", "wall_ms", "memory_kib", "sandbox",
                                               "message", "reason", "command"))
          << change;
      EXPECT_EQ(change["op"], "replace") << change;
    }
  }

  const std::string problem = GetParam();
  const std::string lock = "testdata/" + problem + "/lock.json";
  const std::string submissions = "submissions/" + problem;
  const std::string saved = "saved/" + problem + ".json";
  const std::string batch = "batches/" + problem;
};

TEST_P(Release1, TheTestsAndTheLockKeepTheirBytes) {
  ASSERT_EQ(read("testdata/" + problem + "/manual/windows.in"), "1000\r\n");
  const std::string released = read(lock);
  for (const char* option : {"--check", "--force", "--update", "--check"}) {
    const Finished generated = judge({"gen", problem, option});
    EXPECT_EQ(generated.status, 0) << option << generated;
    EXPECT_EQ(read(lock), released) << option;
  }
}

TEST_P(Release1, ScoringGivesTheSavedResults) {
  const Finished scored = judge({"score", problem, submissions, "--json"});
  expect_released_results(scored);
  write("new.json", scored.out);
  const Finished compared = judge({"diff", saved, "new.json"});
  EXPECT_EQ(compared.status, 0) << compared;
}

TEST_P(Release1, DiffSeesAScoreThatHasMovedSince) {
  write(submissions + "/ann.py", "print(-1, -1)\n");
  write("new.json", judge({"score", problem, submissions, "--json"}).out);
  const Finished compared = judge({"diff", saved, "new.json"});
  EXPECT_EQ(compared.status, 1);
  EXPECT_THAT(compared.out, AllOf(HasSubstr("ann.py"), Not(HasSubstr("bo.c"))));
}

TEST_P(Release1, AHalfFinishedBatchIsResumedWithoutTheProject) {
  for (const char* gone : {"config.json", "checkers", "submissions", "testdata"}) {
    fs::remove_all(root() / gone);
  }
  const Finished half = judge({"batch", "collect", batch, "--json"});
  EXPECT_EQ(half.status, 3);
  EXPECT_EQ(half.json()["results"][0]["host"], "node1");
  EXPECT_EQ(half.json()["results"][1]["score"], nullptr);

  expect_released_results(judge({"batch", "resume", batch, "--json"}));
  const Finished whole = judge({"batch", "collect", batch, "--json"});
  expect_released_results(whole);
  EXPECT_EQ(whole.json()["results"][0], half.json()["results"][0]);
}

TEST_P(Release1, RepeatingScoreGoesOnWithItsBatch) {
  const Finished scored = judge({"score", problem, submissions, "--batch", batch, "--json"});
  ASSERT_NO_FATAL_FAILURE(expect_released_results(scored));
  EXPECT_EQ(scored.json()["results"][0]["host"], "node1");
}

INSTANTIATE_TEST_SUITE_P(Problems, Release1, testing::Values("split", "guess"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace judge
