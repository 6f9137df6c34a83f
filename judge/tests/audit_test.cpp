#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

class Audit : public ProjectTest {
 protected:
  // The fixture's tests miss some bounds, and its validator lets a huge number wrap round.
  void complete_the_problem() const {
    edit("generators/sum/validator.c", R"(scanf("%d %d")", R"(scanf("%4d %4d")");
    write("testdata/sum/manual/least.in", "0 0\n");
    write("testdata/sum/manual/small.in", "10 1000\n");
  }

  // The named check of `verify`, after which `status` is its exit code.
  std::string findings(const std::string& name, int status = 1,
                       const std::string& problem = "sum") const {
    const Finished verified = judge({"verify", problem, "--json"});
    EXPECT_EQ(verified.status, status) << verified;
    const Json document = verified.json();
    for (const Json& check : document["problems"][0]["checks"]) {
      if (check["name"] == name) return check["findings"].dump();
    }
    return "(no such check)";
  }

  // A checker that accepts the sum, and does `otherwise` with any other output.
  void use_checker(const std::string& otherwise) const {
    write("checkers/sum/check.c", R"(#include <stdio.h>
      #include <unistd.h>
      int main(int argc, char** argv) {
        int a, b, given = -1;
        if (fscanf(fopen(argv[1], "r"), "%d %d", &a, &b) != 2 || chdir(argv[3]) != 0) return 1;
        if (scanf("%d ", &given) == 1 && given == a + b && getchar() == EOF) return 42;
      )" + otherwise + "}");
    configure(R"({"checker": {"program": "check.c"}})");
  }

  void lock() const { ASSERT_EQ(judge({"gen", "--update"}).status, 0); }

  Finished stress(const std::string& body, const Words& options = {}) const {
    write("mine.c", c_solution(body));
    Words arguments{"stress", "sum", "mine.c", "--json"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return judge(arguments);
  }
};

TEST_F(Audit, ANewProblemPassesVerifyAndStressFindsItsOverflow) {
  fs::remove_all(root());
  fs::create_directory(root());
  ASSERT_EQ(judge({"init", "--empty"}).status, 0);
  ASSERT_EQ(judge({"new", "y"}).status, 0);
  const Finished verified = judge({"verify"});
  EXPECT_EQ(verified.status, 0) << verified;
  EXPECT_THAT(verified.out, AllOf(HasSubstr("y is ready"), Not(HasSubstr("warning"))));

  Words search{"stress", "y", "solutions/y/partially_accepted/narrow_sum.cpp", "--json", "-j", "1"};
  const Json alone = judge(search).json();
  EXPECT_THAT(alone["input"].get<std::string>(), testing::StartsWith("5\n"));
  search.back() = "3";
  const Json together = judge(search).json();
  EXPECT_EQ(together["input"], alone["input"]);
  EXPECT_EQ(together["trials"], alone["trials"]);
}

TEST_F(Audit, VerifyNamesEachFaultOfTheData) {
  write("testdata/sum/manual/again.in", "1 2\n");
  write("generators/sum/idle.c", "int main(void) {}");
  lock();
  write("testdata/sum/manual/unlocked.in", "5 5\n");
  const Finished verified = judge({"verify"});
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(
      verified.out,
      AllOf(HasSubstr("manual/unlocked: added"), HasSubstr("manual/again is the same as sample/1"),
            HasSubstr("no recipe uses generators/sum/idle.c"),
            HasSubstr("no test of the group small has b = 1000"), HasSubstr("sum is not ready")));
}

TEST_F(Audit, VerifyHoldsSolutionsToTheirFoldersAndScores) {
  complete_the_problem();
  const std::string small_only = c_solution(R"(printf("%d\n", a > 10 ? 0 : a + b);)");
  write("solutions/sum/wrong_answer/small.c", small_only);
  lock();
  const Finished verified = judge({"verify", "--json"});
  EXPECT_EQ(verified.status, 0) << verified;
  EXPECT_EQ(verified.json()["results"][1]["score"], 30);
  EXPECT_EQ(verified.json()["problems"][0]["solutions"][1]["caught_only_by"], "manual/large");

  write("solutions/sum/wrong_answer/right.c", c_solution());
  write("solutions/sum/partially_accepted/small.c", small_only);
  configure(R"({"expected_scores": {"partially_accepted/small.c": 70}})");
  EXPECT_THAT(findings("solutions"),
              AllOf(HasSubstr("right.c gets WA on no test"), HasSubstr("scores 30, not 70")));
}

TEST_F(Audit, VerifyHoldsASolutionToWhatEachGroupShouldGive) {
  complete_the_problem();
  write("solutions/sum/small.c", c_solution(R"(printf("%d\n", a > 10 ? 0 : a + b);)"));
  lock();
  configure(R"({"expected_scores": {"small.c": {"small": [20, 30], "full": ["WA", "TLE"]}}})");
  const Finished verified = judge({"verify", "--json"});
  EXPECT_EQ(verified.status, 0) << verified;
  const Json range = verified.json()["problems"][0]["time_limit_range"];
  EXPECT_TRUE(range.contains("min_s") && !range.contains("max_s")) << range;

  configure(R"({"expected_scores": {"small.c": {"small": "WA", "full": "WA"}}})");
  EXPECT_THAT(findings("solutions"), HasSubstr("gets WA on no test, in the group small"));
  configure(R"({"expected_scores": {"small.c": {"small": "AC", "full": "AC"}}})");
  EXPECT_THAT(findings("solutions"), HasSubstr("only AC is allowed, in the group full"));
}

TEST_F(Audit, VerifyRefusesAnExpectationThatCannotBeMeant) {
  for (const auto& [entry, complaint] :
       std::map<std::string, std::string>{{R"({"smal": 0})", R"(did you mean "small")"},
                                          {R"({"small": "TL"})", "TLE"},
                                          {R"({"small": 31})", "30"},
                                          {"[50, 30]", "the least and the greatest"},
                                          {"{}", "expected a score, or groups"}}) {
    configure(R"({"expected_scores": {"accepted/add.c": null}})");
    configure(R"({"expected_scores": {"accepted/add.c": )" + entry + "}}");
    const Finished refused = judge({"verify"});
    EXPECT_EQ(refused.status, 2) << refused;
    EXPECT_THAT(refused.err, HasSubstr(complaint));
  }
}

TEST_F(Audit, VerifyFailsAGeneratorThatDoesNotRepeat) {
  write("generators/sum/pair.c", R"(#include <stdio.h>
    #include <time.h>
    int main(void) {
      struct timespec now;
      clock_gettime(CLOCK_REALTIME, &now);
      printf("%ld %ld\n", now.tv_nsec / 1000 % 1000, now.tv_nsec / 1000000);
    })");
  EXPECT_THAT(findings("tests"), HasSubstr("is not repeatable"));
}

TEST_F(Audit, VerifyFailsToolsThatAcceptAnything) {
  write("generators/sum/validator.c", "int main(void) { return 42; }");
  write("checkers/sum/lax.c", "int main(void) { return 42; }");
  configure(R"({"checker": {"program": "lax.c"}, "groups": [{"name": "full", "points": 1}]})");
  lock();
  EXPECT_THAT(findings("validator"), HasSubstr("a huge first number"));
  EXPECT_THAT(findings("checker"), HasSubstr("nothing at all"));
}

TEST_F(Audit, VerifyOnlyWarnsOfHouseRulesInAPackage) {
  write_files(root() / "pack", {{"problem.yaml", "name: Sum\n"},
                                {".timelimit", "1\n"},
                                {"data/sample/1.in", "1 2\n"},
                                {"data/sample/1.ans", "3\n"},
                                {"data/secret/1.in", "1 2\n"},
                                {"data/secret/1.ans", "3\n"},
                                {"input_validators/lax.c", "int main(void) { return 42; }"},
                                {"submissions/accepted/add.c", c_solution()},
                                {"submissions/accepted/add.ml", "main = undefined\n"}});
  const std::vector<fs::path> before = list_files_below(root() / "pack");
  EXPECT_THAT(findings("duplicates", 0, "./pack"), HasSubstr("warning"));
  EXPECT_THAT(findings("solutions", 0, "./pack"), HasSubstr("add.ml was not run"));
  EXPECT_EQ(judge({"mutate", "./pack", "--save"}).status, 2);
  EXPECT_EQ(list_files_below(root() / "pack"), before);
}

TEST_F(Audit, StressShrinksAndSavesWithAValidatorThatCannotCompose) {
  const Finished found = stress(R"(printf("%d\n", a + b + (a > 20 && a < 990));)", {"--save"});
  EXPECT_EQ(found.status, 1) << found;
  EXPECT_EQ(found.json()["verdict"], "WA");
  EXPECT_EQ(found.json()["input"], "21 0\n");
  EXPECT_EQ(read("testdata/sum/" + found.json()["saved"].get<std::string>() + ".in"), "21 0\n");
  EXPECT_EQ(judge({"gen", "--check"}).status, 0);
  EXPECT_EQ(judge({"score", "sum", "mine.c"}).status, 1);
}

TEST_F(Audit, StressKeepsTheVerdictWhileItShrinks) {
  configure(R"({"time_limit_s": 0.2})");
  const Json found = stress(R"(while (a > 990 && clock() < 5 * CLOCKS_PER_SEC) {}
                               printf("%d\n", a + b + (a == 990));)")
                         .json();
  EXPECT_EQ(found["verdict"], "TLE");
  EXPECT_EQ(found["input"], "991 0\n");
}

TEST_F(Audit, StressRaisesNoAlarmWithinTheTolerance) {
  configure(R"({"checker": {"float_absolute_tolerance": 0.001}})");
  write("solutions/sum/accepted/add.c",
        c_solution(R"(printf("%f\n", a + b + (a == 0) * 0.0009);)"));
  write("generators/sum/recipes.txt", "");
  const Finished searched =
      stress(R"(printf("%f\n", a + b - (a == 0) * 0.0009);)", {"--seconds", "1"});
  EXPECT_EQ(searched.status, 0) << searched;
  EXPECT_EQ(searched.json()["found"], false);
}

TEST_F(Audit, StressBlamesTheProblemWhenTheReferenceCrashes) {
  write("solutions/sum/accepted/add.c",
        c_solution(R"(if (a > 20 && a < 990) abort(); printf("%d\n", a + b);)"));
  const Finished searched = stress(R"(printf("%d\n", a + b);)");
  EXPECT_EQ(searched.status, 3);
  EXPECT_THAT(searched.err, HasSubstr("sum is at fault on a legal input"));
}

TEST_F(Audit, StressInventsNothingFromTwoTestsAndNoValidator) {
  write("generators/sum/recipes.txt", "");
  fs::remove(root() / "generators/sum/validator.c");
  configure(R"({"groups": [{"name": "full", "points": 1}]})");
  const Finished found = stress(R"(printf("%d\n", a + b + (a > 20));)");
  EXPECT_THAT(found.err, HasSubstr("has no validator"));
  EXPECT_EQ(found.json()["input"], "1000 1000\n");
}

TEST_F(Audit, LostCreditIsAFailureToEachAudit) {
  use_checker(R"(fputs("0.5", fopen("score_multiplier.txt", "w")); return 42;)");
  const Json found = stress(R"(printf("%d\n", a + b + (a > 20));)").json();
  EXPECT_EQ(found["input"], "21 0\n");
  EXPECT_EQ(found["message"], "it earns 0.5 of the credit, and the reference full credit");

  write("solutions/sum/accepted/half.c", read("mine.c"));
  EXPECT_THAT(findings("solutions"), HasSubstr("half.c scores 65 of 100"));

  write("solutions/sum/accepted/add.c", R"(#include <stdio.h>
    int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b); })");
  const Json report = judge({"mutate", "sum", "--json"}).json();
  EXPECT_EQ(report["counts"]["killed"], report["mutants"].size()) << report;
  EXPECT_EQ(report["complete"], true);
}

TEST_F(Audit, VerifyNoticesACheckerThatFailsOnASkippedTest) {
  use_checker("return a == 1000 && given == 7 ? 1 : 43;");
  write("solutions/sum/rejected/seven.c", c_solution(R"(puts("7");)"));
  EXPECT_THAT(findings("solutions", 3), HasSubstr("seven.c could not be judged: manual/large"));
}

TEST_F(Audit, VerifyFailsACheckerThatAcceptsJunkOnOneTest) {
  use_checker("return a == 1000 ? 42 : 43;");
  EXPECT_THAT(findings("checker"), HasSubstr("nothing at all (on manual/large)"));
}

TEST_F(Audit, StressComesToTheTestsEarlyOrSaysThatItDidNot) {
  write("testdata/sum/manual/odd.in", "617 283\n");
  const std::string body = R"(printf("%d\n", a + b + (a == 617 && b == 283));)";
  EXPECT_LE(stress(body).json()["trials"], 42);
  EXPECT_EQ(stress(body, {"--seconds", "0.000001"}).json()["tests_not_reached"], 5);
}

TEST_F(Audit, StressTakesATestlibInteractorsLogAsTheAnswer) {
  write("checkers/sum/talk.c", R"(#include <stdio.h>
    int main(int argc, char** argv) {
      int a, b, given = -1;
      if (fscanf(fopen(argv[1], "r"), "%d %d", &a, &b) != 2) return 3;
      printf("%d %d\n", a, b);
      fflush(stdout);
      if (scanf("%d", &given) != 1) return 1;
      fprintf(fopen(argv[2], "w"), "%d\n", given);
    })");
  write("checkers/sum/same.c", R"(#include <stdio.h>
    int main(int argc, char** argv) {
      int given, wanted;
      if (fscanf(fopen(argv[3], "r"), "%d", &wanted) != 1) return 3;
      return fscanf(fopen(argv[2], "r"), "%d", &given) != 1 || given != wanted;
    })");
  configure(R"({"interactor": {"program": "talk.c", "protocol": "testlib"},
                "checker": {"program": "same.c", "protocol": "testlib"}})");
  const Finished found = stress(R"(printf("%d\n", a + b + (a > 20 && a < 990));)");
  ASSERT_EQ(found.status, 1) << found;
  EXPECT_EQ(found.json()["input"], "21 0\n");
}

TEST_F(Audit, MutateRepairsWeakTestsEvenWithAnEmptyGroup) {
  const std::string padding = "/* é " + std::string(200, '.') + " */";
  write("solutions/sum/accepted/add.c", R"(#include <stdio.h>
    int main(void) {
      int a, b;
      scanf("%d %d", &a, &b);
      )" + padding + R"(printf("%d\n", a > b ? a + b : b + a);)" +
                                            padding + "}");
  fs::remove_all(root() / "testdata/sum/manual");
  write("generators/sum/recipes.txt", "");
  configure(R"({"groups": [{"name": "large", "points": 1, "when": {"a": {"min": 2}}}]})");
  EXPECT_THAT(judge({"mutate", "sum"}).out, HasSubstr("a - b")) << "a long line hides its change";
  const Finished weak = judge({"mutate", "sum", "--save", "--json"});
  EXPECT_EQ(weak.status, 1) << weak;
  EXPECT_EQ(weak.json()["counts"]["missed"], 1) << weak;
  const Finished repaired = judge({"mutate", "sum"});
  EXPECT_EQ(repaired.status, 0) << repaired;
  EXPECT_EQ(judge({"gen", "--check"}).status, 0);
}

TEST_F(Audit, MutateDoesNotCountASlowMutantAsKilled) {
  write("solutions/sum/accepted/add.c", R"(#include <stdio.h>
    #include <time.h>
    int main(void) {
      int a, b;
      scanf("%d %d", &a, &b);
      while (clock() < 0 * CLOCKS_PER_SEC / sizeof(double)) {}
      printf("%d\n", a + b);
    })");
  fs::remove(root() / "generators/sum/validator.c");
  write("generators/sum/recipes.txt", "");
  configure(R"({"groups": [{"name": "full", "points": 1}]})");
  std::map<std::string, std::string> fates;
  const Json report = judge({"mutate", "sum", "--json"}).json();
  for (const Json& mutant : report["mutants"]) fates[mutant["after"]] = mutant["status"];
  EXPECT_EQ(fates["while (clock() < 1 * CLOCKS_PER_SEC / sizeof(double)) {}"],
            "possibly_equivalent");
  EXPECT_EQ(fates["while (clock() > 0 * CLOCKS_PER_SEC / sizeof(double)) {}"], "killed");
}

TEST_F(Audit, MutateSaysHowManyItDidNotReach) {
  const Finished hurried = judge({"mutate", "sum", "--seconds", "0.000001", "--json"});
  EXPECT_EQ(hurried.status, 2);
  EXPECT_THAT(hurried.err, HasSubstr("give more --seconds"));
  const Json report = hurried.json();
  EXPECT_EQ(report["complete"], false);
  EXPECT_GT(report["mutants"].size(), 0);
  EXPECT_EQ(report["counts"]["not_reached"], report["mutants"].size());
}

}  // namespace
}  // namespace judge
