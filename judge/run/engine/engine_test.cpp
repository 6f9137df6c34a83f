#include "judge/run/engine/engine.h"

#include "judge/tests/support/fake_machine.h"

namespace judge {
namespace {

class Remembering : public testing::Test {
 protected:
  using Edit = std::function<void(Action&)>;

  // One command's run of the program on "1 2".
  ActionResult run(const Edit& edit = {}, Caching caching = Caching::reuse) {
    Engine engine(options, machine);
    const Program program = engine.build_tool(source);
    Action action{
        .program = program, .command = program.command({}), .input = DataFile::holding("1 2")};
    if (edit) edit(action);
    return engine.executor.run(
        [&](Worker& worker) { return engine.actions.run(action, caching, worker); });
  }

  void let_it_print(const std::string& output, const Outcome& outcome = {}) {
    machine.define("p", [=](FakeRun& run) {
      run.output = output;
      run.outcome = outcome;
    });
  }

  static Edit within_s(double cpu_s) {
    return [=](Action& action) { action.command.limits.cpu_s = cpu_s; };
  }

  FakeMachine machine;
  Engine::Options options = machine.options();
  Source source = machine.define("p", [](FakeRun& /*run*/) {});
  const std::string long_output = std::string(2 * DataFile::max_inline_bytes, 'x');
};

TEST_F(Remembering, ALaterCommandGetsAllThatARunDidWithoutARun) {
  machine.define("p", [](FakeRun& run) {
    run.output = run.input + " 3";
    run.errors = "hello";
    run.outcome = {.code = 7, .cpu_ms = 12, .memory_kib = 345};
    write_file(run.folder / "score", "0.5");
  });
  const Edit keep_score = [](Action& action) { action.kept_files = {"score"}; };
  EXPECT_FALSE(run(keep_score).is_reused);
  const ActionResult again = run(keep_score);
  EXPECT_THAT(machine.take_inputs("p"), ElementsAre("1 2"));
  EXPECT_TRUE(again.is_reused);
  EXPECT_EQ(again.output.text(), "1 2 3");
  EXPECT_EQ(again.errors.text(), "hello");
  EXPECT_EQ(again.files.at("score").text(), "0.5");
  EXPECT_TRUE(again.outcome.exited_with(7));
  EXPECT_EQ(again.outcome.cpu_ms, 12);
  EXPECT_EQ(again.outcome.memory_kib, 345);
}

TEST_F(Remembering, AllThatCanAffectARunIsInItsKey) {
  const std::map<std::string, Edit> edits{
      {"input", [](Action& action) { action.input = DataFile::holding("1 3"); }},
      {"argument", [](Action& action) { action.command.arguments.emplace_back("A=1"); }},
      {"environment", [](Action& action) { action.command.environment.emplace_back("A=1"); }},
      {"readable", [](Action& action) { action.command.readable.emplace_back("A=1"); }},
      {"kept file", [](Action& action) { action.kept_files.emplace_back("A=1"); }},
      {"file", [](Action& action) { action.files["a"] = DataFile::holding("1"); }},
      {"file's name", [](Action& action) { action.files["b"] = DataFile::holding("1"); }},
      {"file's content", [](Action& action) { action.files["a"] = DataFile::holding("2"); }},
      {"policy", [](Action& action) { action.policy = SandboxPolicy::solution; }},
      {"series", [](Action& action) { action.series = "second"; }},
      {"recording", [](Action& action) { action.is_recorded = true; }},
      {"timing", [](Action& action) { action.is_timed = true; }}};
  run();
  for (const auto& [name, edit] : edits) EXPECT_FALSE(run(edit).is_reused) << name;
  for (const auto& [name, edit] : edits) EXPECT_TRUE(run(edit).is_reused) << name;
}

TEST_F(Remembering, ATestsNameIsNotInItsKey) {
  run([](Action& action) { action.subject = "old"; });
  EXPECT_TRUE(run([](Action& action) { action.subject = "new"; }).is_reused);
}

TEST_F(Remembering, AnEditedProgramRunsAgain) {
  run();
  source.files = machine.define("edited", [](FakeRun& /*run*/) {}).files;
  EXPECT_FALSE(run().is_reused);
}

TEST_F(Remembering, OnlyATimedRunDependsOnTheSandboxsLevel) {
  const Edit timed = [](Action& action) { action.is_timed = true; };
  run();
  run(timed);
  options.levels = {SandboxLevel::reduced};
  EXPECT_TRUE(run().is_reused);
  EXPECT_FALSE(run(timed).is_reused);
}

TEST_F(Remembering, WithCachingOffNothingIsKept) {
  run({}, Caching::off);
  EXPECT_FALSE(run().is_reused);
}

TEST_F(Remembering, ARecordedRunIsMadeAnewAndReplacesTheOldOne) {
  run();
  let_it_print("new");
  EXPECT_FALSE(run({}, Caching::record).is_reused);
  const ActionResult later = run();
  EXPECT_TRUE(later.is_reused);
  EXPECT_EQ(later.output.text(), "new");
}

TEST_F(Remembering, ARunThatEndedHoldsUnderAnyLimitThatItFits) {
  let_it_print("", {.cpu_ms = 500});
  run(within_s(1));
  EXPECT_TRUE(run(within_s(9)).is_reused);
  EXPECT_TRUE(run(within_s(0.6)).is_reused);
  EXPECT_EQ(run(within_s(0.4)).outcome.termination, Termination::cpu_limit);
}

TEST_F(Remembering, ATimeoutHoldsUntilTheLimitIsRaised) {
  let_it_print("", {.cpu_ms = 1500});
  run(within_s(1));
  EXPECT_TRUE(run(within_s(1)).is_reused);
  EXPECT_TRUE(run(within_s(2)).outcome.exited_with(0));
}

TEST_F(Remembering, ARunThatWasKilledFromOutsideIsForgotten) {
  let_it_print("", {.termination = Termination::signalled, .code = SIGKILL});
  run();
  EXPECT_FALSE(run().is_reused);
}

TEST_F(Remembering, AnActionMayRefuseWhatIsRemembered) {
  let_it_print("", {.code = 1});
  run();
  const Edit only_successes = [](Action& action) {
    action.may_reuse = [](const ActionResult& old) { return old.outcome.exited_with(0); };
  };
  EXPECT_FALSE(run(only_successes).is_reused);
}

TEST_F(Remembering, ALongOutputIsKeptForReuse) {
  let_it_print(long_output);
  run();
  const ActionResult again = run();
  EXPECT_TRUE(again.is_reused);
  EXPECT_EQ(again.output.text(), long_output);
}

TEST_F(Remembering, ALongOutputThatWasOnlyRecordedHoldsIfItIsTheLikelyOne) {
  let_it_print(long_output);
  run({}, Caching::record);
  EXPECT_TRUE(run([&](Action& action) {
                action.likely_output = DataFile::holding(long_output);
              }).is_reused);
  EXPECT_FALSE(run().is_reused);
}

TEST_F(Remembering, ALevelThatDoesNotWorkGivesWayToTheNext) {
  options.levels = {SandboxLevel::full, SandboxLevel::reduced};
  options.make_runner = [fake = options.make_runner](SandboxLevel level, SandboxPolicy policy) {
    if (level == SandboxLevel::full) throw ToolError("no namespaces");
    return fake(level, policy);
  };
  Engine engine(options, machine);
  EXPECT_EQ(engine.executor.run([](Worker& worker) { return worker.level(false); }),
            SandboxLevel::reduced);
}

}  // namespace
}  // namespace judge
