#include "judge/scoring/grading.h"

#include <atomic>
#include <thread>

#include "judge/base/text.h"
#include "judge/tests/support/fake_machine.h"

namespace judge {
namespace {

// Six tests, whose inputs and answers are "0" to "5", with a limit of 1 s. The first three give 30
// points, and the others 70.
class Grading : public testing::Test {
 protected:
  Grading() {
    for (const char* number : {"0", "1", "2", "3", "4", "5"})
      suite.tests.push_back(
          {{.name = number}, DataFile::holding(number), DataFile::holding(number)});
    suite.scoring = {
        .name = "",
        .points = 100,
        .aggregate = Aggregate::sum,
        .stops_at_failure = false,
        .scores_when_failed = true,
        .groups = {{.name = "small", .points = 30, .test_points = 30, .tests = {0, 1, 2}},
                   {.name = "large", .points = 70, .test_points = 70, .tests = {3, 4, 5}}}};
  }

  // It is right, except for what `quirk` does on that input.
  Submission right_but_on(const std::string& input, const FakeMachine::Behaviour& quirk,
                          const std::string& name = "s") {
    return {machine.define(name, [=](FakeRun& run) {
      run.output = run.input;
      if (run.input == input) quirk(run);
    })};
  }

  // Its runs on test 1 take these times, in turn.
  Submission taking(std::vector<double> times_ms) {
    const auto runs = std::make_shared<std::size_t>(0);
    return right_but_on("1", [runs, times_ms = std::move(times_ms)](FakeRun& run) {
      run.outcome.cpu_ms = times_ms.at((*runs)++);
    });
  }

  Result graded(const Submission& submission, const GradeOptions& how = {}) {
    Engine engine(options, machine);
    return grade(engine, suite, {submission}, how).front();
  }

  // The inputs that "s" has run on.
  std::string runs() { return join(machine.take_inputs("s"), ""); }

  static std::string verdicts_of(const Result& result) {
    std::vector<std::string> codes;
    codes.reserve(result.tests.size());
    for (const TestResult& test : result.tests) codes.emplace_back(code_of(test.verdict));
    return join(codes, " ");
  }

  static void be_wrong(FakeRun& run) { run.output = "no"; }

  FakeMachine machine;
  Engine::Options options = machine.options();
  Suite suite;
};

TEST_F(Grading, ARightSubmissionRunsOnceOnEachTestInOrder) {
  EXPECT_EQ(graded(right_but_on("", {})).score, 100);
  EXPECT_EQ(runs(), "012345");
}

TEST_F(Grading, AFailureSkipsTheRestOfItsGroupOnly) {
  const Result result = graded(right_but_on("1", be_wrong));
  EXPECT_EQ(verdicts_of(result), "AC WA SKIP AC AC AC");
  EXPECT_EQ(result.score, 70);
  EXPECT_EQ(runs(), "01345");
}

TEST_F(Grading, AFailureSkipsTheGroupsThatNeedItsGroup) {
  suite.scoring.groups[1].needs = {"small"};
  EXPECT_EQ(graded(right_but_on("1", be_wrong)).score, 0);
  EXPECT_EQ(runs(), "01");
}

TEST_F(Grading, AllTestsRunOnRequestForTheSameScore) {
  const Result result = graded(right_but_on("1", be_wrong), {.all_tests = true});
  EXPECT_EQ(verdicts_of(result), "AC WA AC AC AC AC");
  EXPECT_EQ(result.score, 70);
}

TEST_F(Grading, ALaterTestThatFailsSoonerDoesNotTakeAnEarlierOnesPlace) {
  options = machine.options(2);
  std::atomic<bool> has_gone_on = false;
  // While one worker is on test 0, the other fails test 1 and comes to the next group.
  const Source source = machine.define("s", [&](FakeRun& run) {
    if (run.input == "0") has_gone_on.wait(false);
    run.outcome.code = run.input == "1" ? 1 : 0;
    run.output = run.input == "0" ? "no" : run.input;
    if (run.input == "3") has_gone_on = true, has_gone_on.notify_all();
  });
  const Result result = graded({source});
  EXPECT_EQ(verdicts_of(result), "WA SKIP SKIP AC AC AC");
  EXPECT_EQ(result.verdict, Verdict::wrong_answer);
}

TEST_F(Grading, ResultsAreTheSameAndInOrderAtAnyNumberOfWorkers) {
  const std::vector<Submission> submissions{right_but_on("4", be_wrong, "ann"),
                                            right_but_on("", {}, "bo"),
                                            right_but_on("0", be_wrong, "cy")};
  for (const std::size_t workers : {1, 2, 3, 8}) {
    Engine engine(machine.options(workers), machine);
    std::vector<std::string> lines;
    for (const Result& result : grade(engine, suite, submissions))
      lines.push_back(result.submission + " " + verdicts_of(result));
    EXPECT_THAT(lines, ElementsAre("ann AC AC AC AC WA SKIP", "bo AC AC AC AC AC AC",
                                   "cy WA SKIP SKIP AC AC AC"))
        << workers;
  }
}

TEST_F(Grading, ACloseTimeIsMeasuredAgainAndTheSecondCountsIfItIsLess) {
  const TestResult test = graded(taking({1100, 950})).tests[1];
  EXPECT_EQ(test.verdict, Verdict::accepted);
  EXPECT_EQ(test.cpu_ms, 950);
  EXPECT_TRUE(test.is_close);
}

TEST_F(Grading, ASlowerSecondMeasurementCostsNothing) {
  const TestResult test = graded(taking({950, 1100})).tests[1];
  EXPECT_EQ(test.verdict, Verdict::accepted);
  EXPECT_EQ(test.cpu_ms, 950);
}

TEST_F(Grading, ATimeThatIsTwiceJustOverTheLimitIsTooSlow) {
  EXPECT_EQ(verdicts_of(graded(taking({1100, 1050}))), "AC TLE SKIP AC AC AC");
  EXPECT_EQ(runs(), "011345");
}

TEST_F(Grading, ATimeThatIsClearEitherWayIsMeasuredOnce) {
  EXPECT_EQ(graded(taking({899})).verdict, Verdict::accepted);
  EXPECT_EQ(graded(taking({5000})).verdict, Verdict::time_limit);
}

TEST_F(Grading, ATimeJustOverTheLimitIsMeasuredAgainWhileNothingElseRuns) {
  options = machine.options(4);
  std::atomic<int> running = 0;
  std::vector<int> company;
  const Source source = machine.define("s", [&](FakeRun& run) {
    ++running;
    std::this_thread::sleep_for(std::chrono::milliseconds(run.input == "1" ? 2 : 20));
    run.output = run.input;
    if (run.input == "1") run.outcome.cpu_ms = 1050, company.push_back(running - 1);
    --running;
  });
  graded({source});
  EXPECT_THAT(company, ElementsAre(testing::_, 0));
}

TEST_F(Grading, ARunThatWasKilledFromOutsideGetsASecondChance) {
  bool is_first = true;
  const Submission submission = right_but_on("1", [&](FakeRun& run) {
    if (std::exchange(is_first, false)) run.outcome = {Termination::signalled, SIGKILL};
  });
  EXPECT_EQ(graded(submission).score, 100);
}

TEST_F(Grading, AFailureOfTheSandboxIsNoScoreRatherThanAZero) {
  const Result result =
      graded(right_but_on("1", [](FakeRun& /*run*/) { throw ToolError("gone"); }));
  EXPECT_EQ(result.verdict, Verdict::judge_error);
  EXPECT_EQ(result.score, std::nullopt);
  EXPECT_TRUE(result.is_machine_fault);
}

TEST_F(Grading, RunsAreReusedOnlyOnRequest) {
  const Submission submission = right_but_on("", {});
  graded(submission);
  graded(submission);
  EXPECT_EQ(runs(), "012345012345");
  options.reuses_runs = true;
  EXPECT_EQ(graded(submission).score, 100);
  EXPECT_EQ(runs(), "");
}

class Regrading : public Grading {
 protected:
  Regrading() { options.reuses_runs = true; }

  // What runs when it is graded a second time.
  std::string reruns_of(const Submission& submission) {
    graded(submission);
    runs();
    graded(submission);
    return runs();
  }
};

TEST_F(Regrading, ACloseTimeIsMeasuredEveryTime) {
  EXPECT_EQ(reruns_of(taking({950, 950, 950, 950})), "11");
}

TEST_F(Regrading, ACrashUnderAnInterpreterRunsAgain) {
  EXPECT_EQ(reruns_of(right_but_on("1", [](FakeRun& run) { run.outcome.code = 1; })), "1");
}

TEST_F(Regrading, AJudgeErrorRunsAgain) {
  suite.task.checker = {
      machine.define("check", [](FakeRun& run) { run.outcome.code = run.input == "no" ? 1 : 42; })};
  EXPECT_EQ(reruns_of(right_but_on("5", be_wrong)), "5");
}

TEST_F(Regrading, ATimeoutStandsUntilTheLimitIsRaised) {
  const Submission submission = taking({2000, 2000});
  EXPECT_EQ(reruns_of(submission), "");
  suite.limits.time_s = 3;
  EXPECT_EQ(graded(submission).score, 100);
  EXPECT_EQ(runs(), "12");
}

TEST_F(Regrading, ANewCheckerReadsTheOldOutputsHoweverLong) {
  const std::string output(2 * DataFile::max_inline_bytes, 'x');
  const Submission submission = right_but_on("5", [&](FakeRun& run) { run.output = output; });
  EXPECT_EQ(graded(submission).score, 30);
  suite.task.checker = {machine.define("check", [](FakeRun& run) { run.outcome.code = 42; })};
  EXPECT_EQ(graded(submission).score, 100);
  EXPECT_EQ(runs(), "012345");
  EXPECT_THAT(machine.take_inputs("check"), ElementsAre("0", "1", "2", "3", "4", output));
}

}  // namespace
}  // namespace judge
