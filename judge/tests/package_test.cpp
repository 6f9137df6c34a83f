#include "judge/tests/support/project_fixture.h"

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

TEST_F(Packages, ABinaryInputArrivesByteForByte) {
  write("pkg/data/secret/1.in", std::string("1\0\r\n", 4));
  write("pkg/.timelimit", "2\n");
  write("pkg/data/secret/1.ans", "4\n");
  write("pkg/data/sample/1.ans", "4\n");
  EXPECT_EQ(result_on("pkg",
                      "#include <stdio.h>\nint main(void) { int n = 0; while (getchar() != EOF) "
                      "n++; printf(\"%d\\n\", n); }")["verdict"],
            "AC");
}

TEST_F(Packages, TheLastLegacyToleranceCountsAndGooglesKeyIsRead) {
  write("pkg/problem.yaml", "name: Sum\noutput_validator_flags: float_tolerance 0.5\n");
  const std::string one_more = c_solution(R"(printf("%d\n", a + b + 1);)");
  EXPECT_EQ(result_on("pkg", one_more)["verdict"], "AC");
  write("pkg/data/secret/testdata.yaml", "output_validator_flags: float_tolerance 1e-6\n");
  EXPECT_THAT(result_on("pkg", one_more).value("message", ""), testing::StartsWith("secret/1"));
}

TEST_F(Packages, OneWithOnlyTestsGetsADefaultLimit) {
  fs::remove_all(root() / "pkg/submissions");
  EXPECT_EQ(result_on("pkg", c_solution())["time_limit_s"], 2);
}

TEST_F(Packages, ALinkMayReachItsContestButNothingHiddenThere) {
  fs::create_directories(root() / "contest/.git");
  fs::rename(root() / "pkg", root() / "contest/pkg");
  const auto status_with_link_to = [&](const std::string& target) {
    write("contest/" + target, "20 22\n");
    fs::remove(root() / "contest/pkg/data/secret/1.in");
    fs::create_symlink("../../../" + target, root() / "contest/pkg/data/secret/1.in");
    return judge({"run", "contest/pkg"}).status;
  };
  EXPECT_EQ(status_with_link_to("shared.in"), 2);
  write("contest/contest.yaml", "");
  EXPECT_EQ(status_with_link_to("shared.in"), 0);
  EXPECT_EQ(status_with_link_to(".git/config"), 2);
}

TEST_F(Packages, AToolMayBringItsOwnBuildScript) {
  write_files(root() / "pkg", {{"problem.yaml", "name: Sum\nvalidation: custom\n"},
                               {"output_validators/any/build",
                                "#!/bin/sh\nset -e\ncc -o run any.c\nchmod +x run\n"},
                               {"output_validators/shape.ctd.template", ""},
                               {"output_validators/any/any.c", "int main(void) { return 42; }"}});
  EXPECT_EQ(result_on("pkg", c_solution("puts(\"anything\");"))["verdict"], "AC");
}

TEST_F(Packages, ABuildScriptMayUseMakeLinksAndItsOwnPrograms) {
  write_files(
      root() / "pkg",
      {{"problem.yaml", "name: Sum\nvalidation: custom\n"},
       {"output_validators/any/build",
        "set -e\nmake helper\n./helper >any.c\nmake any\nln -s any run\n"},
       {"output_validators/any/helper.c",
        "int puts(const char*);\nint main(void) { puts(\"int main(void) { return 42; }\"); }"}});
  EXPECT_EQ(result_on("pkg", c_solution("puts(\"anything\");"))["verdict"], "AC");
}

TEST_F(Packages, LimitsAreExactAndFilesMayNotBeWrittenUnlessAllowed) {
  const std::string yaml =
      "problem_format_version: 2025-09\nlimits: {time_limit: 5, output: 1, memory: 64}\n";
  write("pkg/problem.yaml", yaml);
  const std::string add = R"(printf("%d\n", a + b);)";
  EXPECT_EQ(
      result_on(
          "pkg",
          c_solution(add +
                     R"(printf("%600000s", ""); fprintf(stderr, "%600000s", "");)"))["verdict"],
      "OLE");
  write("big.py", "x = bytearray(b'1') * (62 << 20)\nprint(sum(map(int, input().split())))\n");
  EXPECT_EQ(judge({"score", "pkg", "big.py", "--json"}).json()["results"][0]["verdict"], "MLE");

  const std::string writer = c_solution(add + R"(if (!fopen("x", "w")) return perror("x"), 1;)");
  EXPECT_THAT(result_on("pkg", writer).value("message", ""),
              HasSubstr("does not allow writing files"));
  write("pkg/problem.yaml", yaml + "allow_file_writing: true\n");
  EXPECT_EQ(result_on("pkg", writer)["verdict"], "AC");
}

TEST_F(Packages, ACheckerSeesTheSubmittedFilesButNoneInThePlaceOfItsOwn) {
  write_files(root(),
              {{"pkg/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n"},
               {"pkg/output_validator/run",
                "grep -q gold word && [ \"$(cat)\" = \"$(cat \"$2\")\" ] && exit 42\nexit 43\n"},
               {"right/a.c", c_solution(R"(if (fopen("word", "r")) printf("%d\n", a + b);)")},
               {"right/word", "gold"},
               {"forged/a.c", c_solution("")},
               {"forged/word", "gold"},
               {"forged/answer", ""}});
  const Json results =
      judge({"score", "pkg", "right", "forged", "--whole-folders", "--json"}).json()["results"];
  for (const Json& result : results)
    EXPECT_EQ(result["verdict"], result["submission"] == "right" ? "AC" : "WA") << result;
  EXPECT_EQ(results.size(), 2);
}

TEST_F(Packages, GeneratesItsTestsFromGeneratorsYamlWithItsConstants) {
  fs::remove_all(root() / "pkg/data");
  write_files(
      root() / "pkg",
      {{"problem.yaml",
        "problem_format_version: 2025-09\nlimits: {time_limit: 5}\nconstants: {top: 50}\n"},
       {"generators/both.sh", "echo $1 {{top}} >testcase.in\necho $(($1 + 50)) >testcase.ans\n"},
       {"generators/even.sh", "(($1 % 2 == 0)) && echo 1 $(($1 % 40))\n"},
       {"input_validators/top/limit", "{{top.value}}"},
       {"input_validators/top/run", "read a b\n[ $b -le $(cat limit) ] && exit 42\nexit 43\n"},
       {"generators/generators.yaml", R"(solution: /submissions/accepted/add.c
data:
  secret: {data: {a: 'both.sh {{top}}', b: {generate: 'even.sh {seed}', retries: 2, count: 4}, c: {in: 7 8}}}
  invalid_input: {data: {large: {in: 1 51}, legal: {in: 1 50}}}
  invalid_output: {data: {right: {in: 1 2, ans: '3', out: ' 3'}, wrong: {in: 1 2, ans: '3', out: '4'}}}
)"}});
  const Json result = result_on("pkg", c_solution());
  EXPECT_EQ(result["verdict"], "AC");
  EXPECT_EQ(result["tests"].size(), 6);
  EXPECT_THAT(judge({"verify", "pkg"}).out,
              AllOf(HasSubstr("no validator rejects invalid_input/legal"),
                    HasSubstr("accepts the output of invalid_output/right"),
                    Not(HasSubstr("/large")), Not(HasSubstr("/wrong"))));
}

TEST_F(Packages, AGeneratedTestIsNeverEmptyForLackOfAFile) {
  fs::remove_all(root() / "pkg/data");
  write_files(root() / "pkg",
              {{"problem.yaml", "ans_is_output: false\n"},
               {"generators/generators.yaml", "data: {secret: {data: {a: gen.sh}}}"},
               {"generators/gen.sh", "echo 1 2 >input.txt\n"}});
  EXPECT_THAT(judge({"gen", "pkg"}).err, HasSubstr("printed nothing, and wrote no testcase.in"));
  write("pkg/generators/gen.sh", "echo 1 2\n");
  EXPECT_THAT(judge({"gen", "pkg"}).err, HasSubstr("secret/a has no answer"));
}

TEST_F(Packages, StressInventsNothingIfAnAnswerIsNotAnOutput) {
  write_files(root() / "pkg", {{"problem.yaml", "name: Sum\nvalidation: custom\n"},
                               {"data/sample/1.ans", "sum 3\n"},
                               {"data/secret/1.ans", "sum 42\n"},
                               {"input_validators/lax.c", "int main(void) { return 42; }"},
                               {"output_validators/sum/check.c", R"(#include <stdio.h>
    int main(int argc, char** argv) {
      int sum, given;
      if (fscanf(fopen(argv[2], "r"), "sum %d", &sum) != 1) return 1;
      return scanf("%d", &given) == 1 && given == sum ? 42 : 43;
    })"}});
  const Finished searched = judge({"stress", "pkg", "pkg/submissions/accepted/add.c"});
  EXPECT_EQ(searched.status, 0) << searched;
  EXPECT_THAT(searched.err, HasSubstr("with its tests that judge cannot make"));
}

}  // namespace
}  // namespace judge
