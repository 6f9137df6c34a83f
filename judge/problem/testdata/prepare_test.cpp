#include "judge/problem/testdata/prepare.h"

#include "judge/base/hash.h"
#include "judge/problem/testdata/generation.h"
#include "judge/tests/support/fake_machine.h"

namespace judge {
namespace {

// A project's problem: print twice the input, which is at most 100. Its tests are manual/own, "7",
// and generated/made, whose generator prints its argument, "20".
class Preparing : public testing::Test {
 protected:
  using Mode = PrepareOptions::Mode;

  Preparing() {
    problem.id = "twice";
    problem.origin.root = root;
    problem.origin.workspace = workspace;
    problem.scoring.groups = {{.name = "all"}};
    problem.jury.reference = program("twice", print_twice);
    problem.data.validators = {program("validate", [](FakeRun& run) {
      run.outcome.code = std::stoi(run.input) <= 100 ? 42 : 43;
    })};
    problem.data.recipes = {{"made", program("echo", echo), {"20"}}};
    write_file(own_input, "7\n");
    problem.data.tests = {{"manual/own", own_input}, {"generated/made", Generated{}}};
  }

  static void print_twice(FakeRun& run) {
    run.output = std::to_string(2 * std::stoi(run.input)) + "\n";
  }
  static void echo(FakeRun& run) { run.output = run.command.arguments.at(1) + "\n"; }

  ProgramPath program(const std::string& name, FakeMachine::Behaviour behaviour) {
    machine.define(name, std::move(behaviour));
    write_file(root / (name + ".fake"), name);
    return {root / (name + ".fake")};
  }

  Recipe& recipe() { return problem.data.recipes.front(); }

  void make_two_copies() {
    recipe().count = 2;
    problem.data.tests.push_back({"generated/made-2", Generated{.copy = 2}});
  }

  Prepared prepared(const PrepareOptions& options = {}) {
    Engine engine(machine.options(), machine);
    return prepare(problem, engine, options);
  }

  // Each as "test kind cause".
  static std::vector<std::string> told(const std::vector<Change>& changes) {
    std::vector<std::string> lines;
    lines.reserve(changes.size());
    for (const Change& change : changes)
      lines.push_back(change.test + " " + std::string(name_of(change.kind)) + " " + change.cause);
    return lines;
  }

  FileTree test_data() const {
    FileTree files;
    for (const fs::path& file : list_files_below(workspace.folder)) files[file] = read_file(file);
    return files;
  }

  FakeMachine machine;
  const TempDir temporary;
  const fs::path root = fs::canonical(temporary.path());
  const Workspace workspace{root / "testdata/twice"};
  const fs::path own_input = workspace.folder / "manual/own.in";
  const fs::path made_input = workspace.generated() / "made.in";
  Problem problem;
};

TEST_F(Preparing, GeneratesAnswersAndLocksTheTests) {
  const Prepared first = prepared();
  EXPECT_EQ(first.suite.tests.at(0).answer.text(), "14\n");
  EXPECT_EQ(read_file(made_input), "20\n");
  EXPECT_EQ(read_file(workspace.generated() / "made.ans"), "40\n");
  const LockedTest locked = read_lock(workspace.lock()).value_or(Lock{}).at(1);
  EXPECT_EQ(locked.input, sha256("20\n"));
  EXPECT_EQ(locked.answer, sha256("40\n"));
  EXPECT_FALSE(first.has_drifted());
}

TEST_F(Preparing, AGeneratorsSeedComesFromItsTestsName) {
  recipe().generator = program("seeded", [](FakeRun& run) {
    EXPECT_THAT(run.command.environment,
                ElementsAre("JUDGE_SEED=" + std::to_string(seed_of("made"))));
    run.output = "1\n";
  });
  prepared();
}

TEST_F(Preparing, ASecondTimeNothingRunsAndNothingIsWritten) {
  prepared();
  for (const char* name : {"echo", "validate", "twice"}) machine.take_inputs(name);
  const Prepared second = prepared();
  for (const char* name : {"echo", "validate", "twice"})
    EXPECT_THAT(machine.take_inputs(name), IsEmpty()) << name;
  EXPECT_FALSE(second.wrote_files || second.wrote_lock);
}

TEST_F(Preparing, ForceRunsTheReferenceAgain) {
  prepared();
  prepared({.force = true});
  EXPECT_THAT(machine.take_inputs("twice"), ElementsAre("7\n", "20\n", "7\n", "20\n"));
}

TEST_F(Preparing, AnIllegalInputLeavesTheOldData) {
  prepared();
  const FileTree before = test_data();
  recipe().arguments = {"101"};
  EXPECT_THROW(prepared({.mode = Mode::update}), DataError);
  EXPECT_EQ(test_data(), before);
}

TEST_F(Preparing, APackagesIllegalInputIsOnlyAFault) {
  problem.policy = Policy::for_packages();
  write_file(own_input, "101\n");
  const Prepared package = prepared({.validates = true});
  EXPECT_EQ(package.faults.size(), 1);
  EXPECT_EQ(package.suite.tests.at(0).answer.text(), "202\n");
}

TEST_F(Preparing, AValidatorThatCrashesIsNotAnIllegalInput) {
  machine.define("validate", [](FakeRun& run) { run.outcome = {Termination::signalled, SIGFPE}; });
  EXPECT_THROW(prepared(), ToolError);
}

TEST_F(Preparing, ARejectionThatMayBeAValidatorsFailureIsNotRemembered) {
  machine.define("validate", [](FakeRun& run) { run.outcome.code = 1; });
  EXPECT_THROW(prepared(), DataError);
  machine.define("validate", [](FakeRun& run) { run.outcome.code = 42; });
  EXPECT_EQ(prepared().suite.tests.size(), 2);
}

TEST_F(Preparing, AGeneratorThatFailsLocksNothing) {
  machine.define("echo", [](FakeRun& run) { run.outcome.code = 1; });
  EXPECT_THROW(prepared(), ToolError);
  EXPECT_FALSE(fs::exists(workspace.lock()));
}

TEST_F(Preparing, AGeneratorThatDoesNotRepeatIsRefused) {
  machine.define("echo", [runs = 0](FakeRun& run) mutable { run.output = std::to_string(++runs); });
  EXPECT_THAT(error_from<UnsoundTestError>([&] { prepared(); }),
              HasSubstr("`echo 20` is not repeatable"));
}

TEST_F(Preparing, AGeneratorThatIgnoresItsSeedIsRefused) {
  make_two_copies();
  EXPECT_THAT(error_from<UnsoundTestError>([&] { prepared(); }),
              HasSubstr("`echo 20` ignores its seed"));
}

TEST_F(Preparing, AGivenAnswerThatTheReferenceDisputesIsRefused) {
  write_file(workspace.folder / "manual/own.ans", "15\n");
  problem.data.tests[0].answer = workspace.folder / "manual/own.ans";
  EXPECT_THROW(prepared(), UnsoundTestError);
}

// The same, once it has a lock.
class Drifting : public Preparing {
 protected:
  Drifting() { prepared(); }

  std::vector<std::string> drift() { return told(prepared({.mode = Mode::check}).changes); }
};

TEST_F(Drifting, NewArgumentsAreNamedAsTheCause) {
  recipe().arguments = {"21"};
  EXPECT_THAT(drift(), ElementsAre("generated/made input arguments"));
}

TEST_F(Drifting, SoIsANewGenerator) {
  machine.define("other", [](FakeRun& run) { run.output = "1\n"; });
  write_file(root / "echo.fake", "other");
  EXPECT_THAT(drift(), ElementsAre("generated/made input generator"));
}

TEST_F(Drifting, SoIsAnEditedFile) {
  write_file(own_input, "8\n");
  EXPECT_THAT(drift(), ElementsAre("manual/own input file"));
}

TEST_F(Drifting, SoIsANewReference) {
  problem.jury.reference = program("other", [](FakeRun& run) { run.output = "14\n"; });
  EXPECT_THAT(drift(), ElementsAre("generated/made answer reference"));
}

TEST_F(Drifting, ARenamedTestIsAddedAndRemoved) {
  problem.data.tests[0].name = "manual/new";
  EXPECT_THAT(drift(), ElementsAre("manual/new added ", "manual/own removed "));
}

TEST_F(Drifting, AnEditThatChangesNoBytesIsNoneAndRewritesNoLock) {
  machine.define("echo, with a comment", echo);
  write_file(root / "echo.fake", "echo, with a comment");
  EXPECT_THAT(drift(), IsEmpty());
  EXPECT_FALSE(prepared({.mode = Mode::update}).wrote_lock);
}

TEST_F(Drifting, CheckingWritesNothing) {
  const FileTree before = test_data();
  recipe().arguments = {"21"};
  EXPECT_TRUE(prepared({.mode = Mode::check}).has_drifted());
  EXPECT_EQ(test_data(), before);
}

TEST_F(Drifting, ItStopsScoringUntilTheLockIsUpdated) {
  recipe().arguments = {"21"};
  EXPECT_THROW(prepared().require_locked(), DataError);
  EXPECT_THROW(prepared().require_locked(), DataError);
  EXPECT_TRUE(prepared({.mode = Mode::update}).wrote_lock);
  EXPECT_THAT(drift(), IsEmpty());
}

TEST_F(Drifting, ApprovingOneTestLeavesAnothersDrift) {
  recipe().arguments = {"21"};
  write_file(own_input, "8\n");
  prepared({.approves = {"manual/own"}});
  EXPECT_THAT(drift(), ElementsAre("generated/made input arguments"));
}

TEST_F(Drifting, AnAlteredGeneratedFileIsRestoredWithAWarning) {
  machine.warnings.clear();
  write_file(made_input, "999\n");
  EXPECT_THAT(told(prepared().damage), ElementsAre("generated/made damaged made.in"));
  EXPECT_EQ(read_file(made_input), "20\n");
  EXPECT_EQ(machine.warnings.size(), 1);
}

}  // namespace
}  // namespace judge
