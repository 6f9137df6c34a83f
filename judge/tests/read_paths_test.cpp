#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

class ReadPaths : public ProjectTest {
 protected:
  void let_c_read(const fs::path& path) const {
    const Json c{{"read", {path}}, {"environment", {{"CPATH", root() / "lib"}}}};
    edit("config.json", R"("problems")", R"("languages": {"c": )" + c.dump() + R"(}, "problems")");
  }

  void define_add(const std::string& sign) const {
    write("lib/deep/course.h", "#define ADD(a, b) (a " + sign + " b)\n");
  }

  const std::string user =
      "#include <deep/course.h>\n" + c_solution(R"(printf("%d\n", ADD(a, b));)");
};

TEST_F(ReadPaths, AnEditedLibraryMakesBuildsAndReusedRunsStale) {
  let_c_read(root() / "lib");
  define_add("-");
  EXPECT_EQ(score("s.c", user)["verdict"], "WA");
  define_add("+");
  EXPECT_EQ(score("s.c", user, {"--reuse"})["verdict"], "AC");
}

TEST_F(ReadPaths, AnEditedLibraryMakesAnswersStale) {
  let_c_read(root() / "lib");
  write("solutions/sum/accepted/add.c", user);
  fs::remove_all(root() / "testdata/sum/sample");
  define_add("-");
  ASSERT_EQ(judge({"gen"}).status, 0);
  define_add("+");
  ASSERT_EQ(judge({"gen", "--update"}).status, 0);
  EXPECT_EQ(read("testdata/sum/generated/manual/large.ans"), "2000\n");
}

TEST_F(ReadPaths, AnEditedLibraryMakesABatchStale) {
  let_c_read(root() / "lib");
  define_add("-");
  write("s.c", user);
  EXPECT_EQ(judge({"score", "sum", "s.c", "--batch", "b"}).status, 1);
  EXPECT_EQ(judge({"score", "sum", "s.c", "--batch", "b"}).status, 1);
  define_add("+");
  EXPECT_EQ(judge({"score", "sum", "s.c", "--batch", "b"}).status, 2);
}

TEST_F(ReadPaths, NoBatchGoesOnWithAnEditedLibrary) {
  let_c_read(root() / "lib");
  define_add("+");
  write("s.c", user);
  ASSERT_EQ(judge({"batch", "plan", "b", "sum", "s.c"}).status, 0);
  define_add("-");
  EXPECT_EQ(judge({"batch", "resume", "b"}).status, 3);
  define_add("+");
  EXPECT_EQ(judge({"batch", "resume", "b"}).status, 0);
}

TEST_F(ReadPaths, APatternThatReachesTheTestsIsRefusedForABatchToo) {
  let_c_read(root() / "test*/sum/man*");
  write("s.c", c_solution());
  const Finished planned = judge({"batch", "plan", "b", "sum", "s.c"});
  EXPECT_EQ(planned.status, 2);
  EXPECT_THAT(planned.err, HasSubstr("must stay secret"));
}

TEST_F(ReadPaths, ALinkFromTheTestsIntoOneIsRefused) {
  let_c_read(root() / "lib");
  fs::create_directory(root() / "lib");
  fs::rename(root() / "testdata/sum/manual", root() / "lib/manual");
  fs::create_symlink(root() / "lib/manual", root() / "testdata/sum/manual");
  EXPECT_THAT(judge({"run"}).err, HasSubstr("lib/manual/large.in must stay secret"));
}

TEST_F(ReadPaths, OneAmongTheSubmissionsIsRefused) {
  write_files(root() / "subs", {{"ann/s.c", c_solution()}, {"bo/s.c", c_solution()}});
  let_c_read(root() / "subs/*");
  EXPECT_THAT(judge({"score", "sum", "subs"}).err, HasSubstr("must stay secret"));
}

}  // namespace
}  // namespace judge
