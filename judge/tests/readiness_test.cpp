#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

class Readiness : public ProjectTest {
 protected:
  void SetUp() override {
    write_files(root() / "pkg", {{"problem.yaml", "name: Sum\n"},
                                 {".timelimit", "1"},
                                 {"data/secret/1.in", "20 22\n"},
                                 {"data/secret/1.ans", "42\n"},
                                 {"input_validators/range.c", read("generators/sum/validator.c")},
                                 {"submissions/accepted/add.c", c_solution()}});
  }

  void expect_not_ready(const std::string& problem, const std::string& reason) const {
    const Finished run = judge({"verify", problem});
    EXPECT_EQ(run.status, 1) << run;
    EXPECT_THAT(run.out, HasSubstr(reason));
  }
};

TEST_F(Readiness, APackagesTestsMustBeLegal) {
  EXPECT_EQ(judge({"verify", "pkg"}).status, 0);
  write_files(root() / "pkg/data/secret", {{"2.in", "2000 0\n"}, {"2.ans", "2000\n"}});
  expect_not_ready("pkg", "data/secret/2.in is not a legal input");
}

TEST_F(Readiness, SomeSolutionMustHaveBeenAccepted) {
  fs::rename(root() / "pkg/submissions/accepted/add.c", root() / "pkg/submissions/accepted/add.ml");
  expect_not_ready("pkg", "no solution that runs here");
}

TEST_F(Readiness, AWrongSampleAnswerIsAFinding) {
  write("testdata/sum/sample/1.ans", "4\n");
  expect_not_ready("sum", "disagrees");
}

TEST_F(Readiness, AMistypedCheckerFlagNamesItsFile) {
  write("pkg/problem.yaml", "name: Sum\nvalidator_flags: float_tolerence 1e-6\n");
  const Finished run = judge({"run", "pkg"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("pkg: problem.yaml"));
}

}  // namespace
}  // namespace judge
