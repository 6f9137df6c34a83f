#include "judge/testing/project_fixture.h"

namespace judge {
namespace {

class Packages : public ProjectTest {
 protected:
  void SetUp() override {
    write_files(root() / "pkg", {{"problem.yaml", "name: Sum\n"},
                                 {"data/sample/1.in", "1 2\r\n"},
                                 {"data/sample/1.ans", "3\n"},
                                 {"data/secret/1.in", "20 22\n"},
                                 {"data/secret/1.ans", "42\n"},
                                 {"submissions/accepted/add.c", c_solution()}});
  }

  Json result_on(const std::string& package, const std::string& text) const {
    write("s.c", text);
    const Finished run = judge({"score", package, "s.c", "--json"});
    EXPECT_TRUE(run.json().contains("results")) << run;
    return run.json()["results"][0];
  }
};

TEST_F(Packages, NeedNoProjectAndAreNeverWrittenTo) {
  fs::remove(root() / "config.json");
  const std::vector<fs::path> before = list_files_below(root() / "pkg");
  const Json result = judge({"run", "pkg", "--json"}).json()["results"][0];
  EXPECT_EQ(result["verdict"], "AC");
  EXPECT_EQ(result["time_limit_s"], 1);
  EXPECT_EQ(list_files_below(root() / "pkg"), before);
}

TEST_F(Packages, AnIgnoredSampleDoesNotGiveTheVerdict) {
  write_files(root() / "pkg",
              {{"problem.yaml", "name: Sum\ntype: scoring\n"},
               {"data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n"},
               {"data/secret/testdata.yaml", "grader_flags: sum\n"}});
  EXPECT_EQ(result_on("pkg", c_solution("puts(\"42\");"))["verdict"], "AC");
}

TEST_F(Packages, AToolMayBringItsOwnBuildScript) {
  write_files(root() / "pkg", {{"problem.yaml", "name: Sum\nvalidation: custom\n"},
                               {"output_validators/any/build",
                                "#!/bin/sh\nset -e\ncc -o run any.c\nchmod +x run\n"},
                               {"output_validators/any/any.c", "int main(void) { return 42; }"}});
  EXPECT_EQ(result_on("pkg", c_solution("puts(\"anything\");"))["verdict"], "AC");
}

TEST_F(Packages, AnExportScoresAsTheOriginalDoes) {
  write("testdata/sum/statement.md", "# Sum\n\nAdd two numbers.\n");
  for (const std::string format : {"legacy", "2025-09"}) {
    ASSERT_EQ(judge({"export", "sum", format + "/sum", "--format", format}).status, 0);
    EXPECT_EQ(result_on(format + "/sum", c_solution())["score"], 100);
    EXPECT_EQ(
        result_on(format + "/sum", c_solution(R"(printf("%d\n", a > 10 ? 0 : a + b);)"))["score"],
        30);
    EXPECT_EQ(
        result_on(format + "/sum", c_solution(R"(printf("%d\n", b == 2 ? 0 : a + b);)"))["score"],
        0);
  }
}

}  // namespace
}  // namespace judge
