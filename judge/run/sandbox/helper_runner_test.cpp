#include "judge/run/sandbox/helper_runner.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <csignal>
#include <deque>
#include <future>
#include <iterator>
#include <sstream>
#include <thread>

#include "judge/base/installation.h"
#include "judge/run/sandbox/communication.h"
#include "judge/run/sandbox/sandbox.h"
#include "judge/run/sandbox/secrets.h"
#include "judge/tests/support/lesser_kernel.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

struct Machine {
  std::string name;
  SandboxLevel level;
  std::string lacks;  // As for `pretend_without`.
  int landlock_version = HelperRunner::newest_landlock;
};

void PrintTo(const Machine& machine, std::ostream* stream) { *stream << machine.name; }

class SandboxTest : public testing::TestWithParam<Machine> {
 protected:
  void SetUp() override {
    if (has_own_user() && geteuid() != 0) GTEST_SKIP() << "this level is for root";
    try {
      use(SandboxPolicy::solution);
    } catch (const ToolError& error) {
      if (std::getenv("JUDGE_TEST_ALL_LEVELS") != nullptr) throw;
      GTEST_SKIP() << error.what();
    }
    write_file(secret, "secret");
    write_file(granted, "granted");
    command.cached = {probe_path, granted};
  }

  // The helper takes after the thread that starts it.
  static std::unique_ptr<Runner> start_runner(SandboxPolicy policy) {
    return std::async(std::launch::async,
                      [&] {
                        EXPECT_TRUE(pretend_without(GetParam().lacks));
                        return std::make_unique<HelperRunner>(GetParam().level, policy,
                                                              GetParam().landlock_version);
                      })
        .get();
  }

  void use(SandboxPolicy policy) { runner = start_runner(policy); }

  static bool has_own_user() { return traits_of(GetParam().level).has_own_user; }

  RunResult run(const std::string& action, const std::string& argument = "",
                const std::string& input = "") {
    command.arguments = {probe_path, action, argument};
    return runner->run(command, memory_file(input));
  }

  Termination ending_of(const std::string& action, const std::string& argument = "") {
    return run(action, argument).outcome.termination;
  }
  std::string output_of(const std::string& action, const std::string& argument = "") {
    return read_all(run(action, argument).output);
  }

  // The interactor may be idle for much longer than the submission.
  InteractiveRun talk(const std::string& submission_action, const std::string& interactor_action) {
    const auto other = start_runner(SandboxPolicy::tool);
    Command interactor = command;
    interactor.arguments = {probe_path, interactor_action, "400"};
    command.arguments = {probe_path, submission_action, "400"};
    command.limits.idle_s = 0.15;
    const auto never = [](const Outcome& /*outcome*/) { return false; };
    return run_interactively({*runner, command}, {*other, interactor}, never, {});
  }

  // `script` is the probe's actions and their arguments, with spaces between.
  Command command_for(const std::string& script) const {
    std::istringstream words(script);
    Command result = command;
    result.arguments = {std::istream_iterator<std::string>(words), {}};
    result.arguments.insert(result.arguments.begin(), probe_path);
    return result;
  }

  RunResult run_script(const std::string& script) { return runner->run(command_for(script)); }

  // The manager may be idle for much longer than the copies. Its stdin holds "input".
  CommunicationRun communicate(const std::string& manager_script,
                               const std::vector<std::string>& copy_scripts,
                               Connection connection = Connection::fifos,
                               const std::stop_token& stop = {}) {
    const auto manager_runner = start_runner(SandboxPolicy::tool);
    Command manager = command_for(manager_script);
    manager.limits.idle_s = 30;
    std::vector<std::unique_ptr<Runner>> runners;
    std::deque<Command> commands;
    std::vector<Participant> copies;
    copies.reserve(copy_scripts.size());
    for (const std::string& script : copy_scripts) {
      copies.push_back({*runners.emplace_back(start_runner(SandboxPolicy::solution)),
                        commands.emplace_back(command_for(script))});
    }
    return run_with_manager(copies, {*manager_runner, manager}, memory_file("input"), connection,
                            stop);
  }

  const std::string probe_path = own_executable().parent_path() / "probe";
  const TempDir folder;
  const std::string secret = folder.path() / "secret";
  const std::string granted = folder.path() / "granted";
  Command command{
      .arguments = {},
      .limits = {
          .cpu_s = 10, .idle_s = 15, .memory_bytes = 100 * mebibyte, .output_bytes = 2 * mebibyte}};
  std::unique_ptr<Runner> runner;
};

// What needs a seccomp listener.
class ProcessesTest : public SandboxTest {};
class OwnUserTest : public SandboxTest {};

TEST_P(SandboxTest, AnExitCodeIsToldFromASignal) {
  EXPECT_TRUE(run("exit", "9").outcome.exited_with(9));
  const Outcome killed = run("raise", "9").outcome;
  EXPECT_EQ(killed.termination, Termination::signalled);
  EXPECT_EQ(killed.code, SIGKILL);
}

TEST_P(SandboxTest, EachLimitHasItsOwnEnding) {
  EXPECT_EQ(ending_of("touch", "150"), Termination::memory_limit);
  EXPECT_EQ(ending_of("flood", "3"), Termination::output_limit);
  EXPECT_EQ(ending_of("flood-stderr", "3"), Termination::output_limit);
  EXPECT_EQ(ending_of("flood", "2"), Termination::exited);
  command.limits.cpu_s = 0.05;
  EXPECT_EQ(ending_of("spin", "10000"), Termination::cpu_limit);
  command.limits.idle_s = 0.1;
  EXPECT_EQ(ending_of("sleep", "10"), Termination::idle_limit);
}

TEST_P(SandboxTest, WaitingForOwnThreadsOrChildrenIsNotIdle) {
  command.limits.idle_s = 0.15;
  EXPECT_EQ(ending_of("spin-in-thread", "400"), Termination::exited);
  use(SandboxPolicy::tool);
  EXPECT_EQ(ending_of("spin-in-child", "400"), Termination::exited);
}

TEST_P(SandboxTest, ShortNapsAndBeingStoppedAreIdle) {
  command.limits.idle_s = 0.1;
  EXPECT_EQ(ending_of("nap", "1000"), Termination::idle_limit);
  EXPECT_EQ(ending_of("raise", std::to_string(SIGSTOP)), Termination::idle_limit);
}

TEST_P(SandboxTest, WaitingForAWorkingInteractorIsNotIdle) {
  EXPECT_TRUE(talk("await-input", "spin-in-child").submission.outcome.exited_with(0));
}

TEST_P(SandboxTest, AnInteractiveDeadlockStopsTheSubmission) {
  const InteractiveRun run = talk("await-input", "await-input");
  EXPECT_EQ(run.submission.outcome.termination, Termination::idle_limit);
  EXPECT_TRUE(run.interactor.outcome.exited_with(0));
}

// A copy answers only at the end of its input, so the manager's closing of a FIFO must reach it.
TEST_P(SandboxTest, AManagerTalksToEachOfItsCopies) {
  std::string manager = "pass-on 1";
  std::string expected;
  for (std::size_t i = 0; i < max_copies; ++i) {
    manager += fmt::format(" output-to {{to_copy_{0}}} say {0} output-to /dev/null", i);
    manager += fmt::format(" input-from {{from_copy_{}}} pass-on 2", i);
    expected += fmt::format("{}!", i);
  }
  for (const Connection connection : {Connection::fifos, Connection::pipes}) {
    const std::string opening =
        connection == Connection::fifos ? "input-from {from_manager} output-to {to_manager} " : "";
    const CommunicationRun run =
        communicate(manager, std::vector(max_copies, opening + "pass-on 1 say !"), connection);
    EXPECT_EQ(read_all(run.manager.output), "input");
    EXPECT_EQ(read_all(run.manager.errors), expected);
    for (const RunResult& copy : run.copies) EXPECT_TRUE(copy.outcome.exited_with(0));
  }
}

// Other runs may have more descriptors on their way to a helper than a solution may have open.
TEST_P(SandboxTest, AHelperStartsWhileManyDescriptorsAreInTransit) {
  std::array<int, 2> ends{};
  ASSERT_EQ(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), 0);
  const std::array sockets{Fd(ends[0]), Fd(ends[1])};
  const Fd file = memory_file();
  for (int packet = 0; packet < 3; ++packet)
    ASSERT_TRUE(wire::send(ends[0], wire::Request{}, {}, std::vector(wire::max_fds, file.get())));
  use(SandboxPolicy::solution);
  EXPECT_TRUE(run("exit", "0").outcome.exited_with(0));
}

TEST_P(SandboxTest, FifosCanBeOpenedInAnyOrderAndAtAnyTime) {
  const auto openings = [](const std::string& in, const std::string& out) {
    return std::array{in + out, out + in, "pause 30 " + in + out};
  };
  for (const std::string& manager :
       openings("input-from {from_copy_0} ", "output-to {to_copy_0} ")) {
    for (const std::string& copy :
         openings("input-from {from_manager} ", "output-to {to_manager} ")) {
      const CommunicationRun run =
          communicate(manager + "say hello output-to /dev/null pass-on 2", {copy + "pass-on 1"});
      EXPECT_EQ(read_all(run.manager.errors), "hello") << manager << "with " << copy;
    }
  }
}

TEST_P(SandboxTest, ACopyThatClosesItsFifoEndsTheManagersInput) {
  const CommunicationRun run = communicate(
      "input-from {from_copy_0} pass-on 1",
      {"output-to {to_manager} say bye output-to /dev/null input-from {from_manager} pass-on 1"});
  EXPECT_EQ(read_all(run.manager.output), "bye");
  EXPECT_TRUE(run.copies[0].outcome.exited_with(0));
}

TEST_P(SandboxTest, NobodyWaitsForOrIsBrokenByOneThatHasEnded) {
  for (const Connection connection : {Connection::fifos, Connection::pipes}) {
    const CommunicationRun run =
        communicate("pause 30 input-from {from_copy_0} pass-on 1 output-to {to_copy_0} flood 1",
                    {"raise 9"}, connection);
    EXPECT_TRUE(run.manager.outcome.exited_with(0));
    EXPECT_EQ(run.copies[0].outcome.termination, Termination::signalled);
  }
  const CommunicationRun run = communicate(
      "raise 9", {"pause 30 input-from {from_manager} pass-on 1 output-to {to_manager} flood 1"});
  EXPECT_TRUE(run.copies[0].outcome.exited_with(0));
}

TEST_P(SandboxTest, ACopyIsIdleOnlyWhileAllAre) {
  command.limits.idle_s = 0.15;
  const std::string manager = "input-from {from_copy_0} pass-on 1";
  const CommunicationRun busy =
      communicate(manager, {"spin 400", "await-input -"}, Connection::pipes);
  EXPECT_TRUE(busy.copies[1].outcome.exited_with(0));
  const CommunicationRun stuck =
      communicate(manager, {"await-input -", "exit 0"}, Connection::pipes);
  EXPECT_EQ(stuck.copies[0].outcome.termination, Termination::idle_limit);
  EXPECT_TRUE(stuck.manager.outcome.exited_with(0));
}

TEST_P(SandboxTest, ACopyHasOnlyItsOwnFifosAndFiles) {
  const CommunicationRun run = communicate(
      "input-from {from_copy_1} pass-on 1",
      {"write note input-from {from_manager} pass-on 1", "pause 50 stat note extra-descriptor 5"});
  EXPECT_EQ(read_all(run.copies[0].output), "allowed");
  EXPECT_EQ(read_all(run.copies[1].output), "denieddenied");
}

// Without namespaces, a copy could know the number of a process that holds another's FIFO.
TEST_P(SandboxTest, APipeOfAnotherProcessCannotBeOpened) {
  const Pipe pipe;
  const std::string path =
      "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(pipe.reading());
  EXPECT_EQ(output_of("read", path), "denied");
  EXPECT_EQ(output_of("write", path), "denied");
}

TEST_P(SandboxTest, StoppingEndsTheManagerAndEveryCopy) {
  std::stop_source stopper;
  stopper.request_stop();
  const CommunicationRun run =
      communicate("sleep 10", {"sleep 10", "sleep 10"}, Connection::fifos, stopper.get_token());
  EXPECT_EQ(run.manager.outcome.termination, Termination::cancelled);
  for (const RunResult& copy : run.copies)
    EXPECT_EQ(copy.outcome.termination, Termination::cancelled);
}

TEST_P(SandboxTest, OnlyTouchedMemoryCounts) {
  EXPECT_TRUE(run("reserve", "1024").outcome.exited_with(0));
}

TEST_P(SandboxTest, TheStackIsAsLargeAsTheMemory) {
  EXPECT_EQ(output_of("recurse", "300000"), "300000");
  EXPECT_EQ(output_of("recurse-in-thread", "300000"), "300000");
  EXPECT_EQ(ending_of("recurse", "3000000"), Termination::memory_limit);
}

TEST_P(SandboxTest, MemoryCannotBeHidden) {
  EXPECT_EQ(output_of("memfd"), "denied");
  EXPECT_EQ(output_of("shared-memory"), "denied");
  EXPECT_EQ(output_of("system-v-memory"), "denied");
  EXPECT_EQ(ending_of("hide-memory-in-thread"), Termination::memory_limit);
}

TEST_P(SandboxTest, OnlyGrantedFilesCanBeReadAndOnlyForThatRun) {
  EXPECT_EQ(output_of("cat", granted), "granted");
  for (const std::string& path : {secret, "/proc/" + std::to_string(getpid()) + "/environ"})
    EXPECT_EQ(output_of("read", path), "denied") << path;
  EXPECT_EQ(output_of("read", "/etc/passwd"), has_own_user() ? "allowed" : "denied");
  command.cached.pop_back();
  EXPECT_EQ(output_of("read", granted), "denied");
  if (GetParam().level == SandboxLevel::reduced) return;
  EXPECT_EQ(output_of("stat", granted), "denied");
  EXPECT_EQ(output_of("stat", secret), "denied");
}

TEST_P(SandboxTest, NothingOutsideCanBeChanged) {
  for (const char* change :
       {"write", "truncate", "remove", "chmod", "set-times", "set-attribute", "link"}) {
    EXPECT_EQ(output_of(change, granted), "denied") << change;
    EXPECT_EQ(output_of(change, secret), "denied") << change;
  }
  EXPECT_EQ(output_of("write", folder.path() / "new"), "denied");
  EXPECT_EQ(read_file(granted), "granted");
}

TEST_P(SandboxTest, NothingCanBeAddedBesideTheScratchFolder) {
  for (const char* path : {"/new", "/usr/new", "/usr/lib/new", "/dev/new", "../new"}) {
    EXPECT_EQ(output_of("write", path), "denied") << path;
    EXPECT_EQ(output_of("make-folder", path), "denied") << path;
  }
}

TEST_P(SandboxTest, NothingIsLeftInTheMachinesTemporaryFolders) {
  for (const fs::path shared : {"/tmp", "/var/tmp", "/dev/shm"}) {
    const std::string path = shared / (folder.path().filename().native() + "-stray");
    run_script(fmt::format("write {0}-file make-folder {0} write {0}/file", path));
    EXPECT_FALSE(fs::exists(path) || fs::exists(path + "-file")) << path;
  }
}

TEST_P(SandboxTest, WritingFilesCanBeForbiddenForOneRun) {
  write_file(runner->prepare_scratch() / "inner/given", "given");
  command.limits.may_write_files = false;
  EXPECT_EQ(read_all(run_script("cat inner/given write new write inner/given write inner/new "
                                "remove inner/given make-folder new")
                         .output),
            "givendenieddenieddenieddenieddenied");
  EXPECT_EQ(output_of("write", "new"), "denied");
  write_file(runner->prepare_scratch() / "inner/given", "given");
  command.limits.may_write_files = true;
  EXPECT_EQ(read_all(run_script("write new write inner/given").output), "allowedallowed");
}

TEST_P(SandboxTest, AnotherRunnersFilesAreOutOfReach) {
  const auto other = start_runner(SandboxPolicy::solution);
  ASSERT_EQ(read_all(other->run(command_for("write note")).output), "allowed");
  EXPECT_EQ(output_of("read", other->scratch_inside() / "note"), "denied");
}

TEST_P(SandboxTest, LinksAndErrorsHaveTheCachesOwnPaths) {
  fs::create_symlink(granted, runner->prepare_scratch() / "link");
  const RunResult run = run_script("cat link complain at:" + granted);
  EXPECT_EQ(read_all(run.output), "granted");
  EXPECT_EQ(read_all(run.errors), "at:" + granted);
}

TEST_P(SandboxTest, TheHelpersMemoryAndFilesAreClosed) {
  for (const char* name : {"mem", "environ", "fd/0", "root/etc/passwd", "cwd"})
    EXPECT_EQ(output_of("read-helpers", name), "denied") << name;
}

TEST_P(SandboxTest, AToolsChmodChangesNothing) {
  use(SandboxPolicy::tool);
  const fs::perms before = fs::status(granted).permissions();
  run("chmod", granted);
  EXPECT_EQ(fs::status(granted).permissions(), before);
}

TEST_P(SandboxTest, StdinCanBeReopenedButNotWritten) {
  EXPECT_EQ(read_all(run("cat", "/dev/stdin", "input").output), "input");
  EXPECT_EQ(read_all(run("write", "/proc/self/fd/0", "input").output), "denied");
}

TEST_P(SandboxTest, TheScratchFolderIsWritableAndEmptyForEachRun) {
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(output_of("allocate", "note"), "allowed");
    EXPECT_EQ(output_of("write", "note"), "allowed");
    EXPECT_EQ(output_of("stat", "note"), "denied");
    run("litter");
    run("exit", "0");
    EXPECT_TRUE(fs::is_empty(runner->scratch()));
  }
}

TEST_P(SandboxTest, TheScratchFolderDoesNotKeepItsSize) {
  const std::string at_first = output_of("crowd-scratch");
  EXPECT_EQ(output_of("crowd-scratch"), at_first);
  write_file(runner->prepare_scratch() / "given", "given");
  EXPECT_EQ(output_of("cat", "given"), "given");
}

TEST_P(SandboxTest, TheScratchFolderIsBounded) {
  EXPECT_EQ(ending_of("fill-scratch", "64"), Termination::exited);
  EXPECT_EQ(ending_of("fill-scratch", "100"), Termination::scratch_limit);
}

TEST_P(SandboxTest, ExtraScratchRoomIsForOneRunAndIsNotMemory) {
  command.limits.memory_bytes = 20 * mebibyte;
  const fs::path scratch = runner->prepare_scratch(100 * mebibyte);
  write_file(scratch / "input.txt", std::string(70 * mebibyte, 'x'));
  for (int i = 0; i < 1100; ++i) write_file(scratch / std::to_string(i), "");
  const RunResult run = run_script(
      "input-from input.txt output-to /dev/null pass-on 1 output-to output.txt flood 1 pause 30");
  EXPECT_TRUE(run.outcome.exited_with(0));
  EXPECT_EQ(fs::file_size(scratch / "output.txt"), mebibyte);
  EXPECT_EQ(ending_of("fill-scratch", "100"), Termination::scratch_limit);
}

TEST_P(SandboxTest, ThereIsNoNetwork) {
  const Fd listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(listener.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  ASSERT_EQ(listen(listener.get(), 1), 0);
  getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size);
  EXPECT_EQ(output_of("connect", std::to_string(ntohs(address.sin_port))), "denied");
  use(SandboxPolicy::tool);
  EXPECT_EQ(output_of("connect", std::to_string(ntohs(address.sin_port))), "denied");
  EXPECT_EQ(output_of("datagram-pair"), "denied");
}

TEST_P(SandboxTest, NothingOfTheJudgeIsInherited) {
  setenv("JUDGE_TEST_SECRET", "secret", 1);
  const Fd leaky(open(secret.c_str(), O_RDONLY));
  use(SandboxPolicy::solution);
  EXPECT_EQ(output_of("getenv", "JUDGE_TEST_SECRET"), "");
  EXPECT_EQ(output_of("extra-descriptor", "3"), "denied");
}

TEST_P(SandboxTest, TheJudgeAndItsHelperAreOutOfReach) {
  // The first process of a pid namespace ignores what it does not catch.
  if (!traits_of(GetParam().level).has_namespaces) {
    EXPECT_EQ(output_of("signal-helper"), "denied");
  }
  for (const char* attempt : {"signal", "own-signals", "trace-helper", "limit-helper", "unshare"}) {
    EXPECT_EQ(output_of(attempt, std::to_string(getpid())), "denied") << attempt;
  }
}

TEST_P(SandboxTest, ASolutionHasSomeThreadsButNoChildren) {
  EXPECT_EQ(output_of("fork"), "denied");
  EXPECT_EQ(output_of("threads", "20"), "allowed");
  const RunResult many = run("threads", "300");
  EXPECT_TRUE(many.outcome.termination == Termination::task_limit ||
              read_all(many.output) == "denied");
}

TEST_P(ProcessesTest, ARefusedProcessIsReportedForThatRunOnly) {
  EXPECT_TRUE(run("fork").outcome.was_refused_a_process);
  EXPECT_TRUE(run("system", "true").outcome.was_refused_a_process);
  EXPECT_FALSE(run("threads", "20").outcome.was_refused_a_process);
}

TEST_P(ProcessesTest, ProcessesAreCountedInAllWhoeverStartsThem) {
  command.limits.processes = 3;
  const RunResult within = run_script("fork - wait - system true threads 20");
  EXPECT_EQ(read_all(within.output), "allowedallowedallowed");
  EXPECT_FALSE(within.outcome.was_refused_a_process);
  const RunResult beyond = run_script("child 2 fork - wait - wait - fork -");
  EXPECT_EQ(read_all(beyond.output), "alloweddenied");
  EXPECT_TRUE(beyond.outcome.was_refused_a_process);
  command.limits.processes = 1;
  EXPECT_EQ(output_of("fork"), "denied");
}

TEST_P(ProcessesTest, AChildCannotBeStartedOutsideItsRun) {
  command.limits.processes = 10;
  EXPECT_EQ(output_of("clone", "0"), "allowed");
  for (const int flag : {CLONE_PARENT, CLONE_NEWUSER, CLONE_DETACHED})
    EXPECT_EQ(output_of("clone", std::to_string(flag)), "denied") << flag;
}

// As in some containers. The filter allows everything, and holds for one thread and its children.
TEST_P(ProcessesTest, WhereTheSeccompListenerIsTakenOnlyForkingIsAnError) {
  std::thread([&] {
    sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    const sock_fprog filter{1, &allow};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    const Fd listener(static_cast<int>(
        syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &filter)));
    ASSERT_TRUE(listener);
    use(SandboxPolicy::solution);
    EXPECT_EQ(output_of("fork"), "denied");
    command.limits.processes = 2;
    EXPECT_THAT(error_from<ToolError>([&] { run("fork"); }), HasSubstr("seccomp listener"));
  }).join();
}

TEST_P(ProcessesTest, TheTimeOfEveryChildCounts) {
  command.limits.processes = 3;
  EXPECT_GE(run_script("child 1 spin 50 child 1 spin 50 wait -").outcome.cpu_ms, 99);
  EXPECT_GE(run_script("child 1 spin 50 await-children -").outcome.cpu_ms, 49);
  command.limits.cpu_s = 0.15;
  for (const char* script : {"child 1 spin 10000 sleep 10",
                             "ignore-children - child 1 spin 140 wait - child 1 spin 140 wait -"}) {
    EXPECT_EQ(run_script(script).outcome.termination, Termination::cpu_limit) << script;
  }
}

TEST_P(ProcessesTest, TheMemoryOfChildrenAddsUpButSharedPagesCountOnce) {
  command.limits.processes = 3;
  EXPECT_EQ(run_script("child 2 touch 60 sleep 10 touch 60 sleep 10").outcome.termination,
            Termination::memory_limit);
  const Outcome shared = run_script("touch 60 child 1 pause 100 child 1 pause 100 wait -").outcome;
  EXPECT_TRUE(shared.exited_with(0));
  EXPECT_GE(shared.memory_kib, 60 * 1024);
}

TEST_P(ProcessesTest, ASolutionWithChildrenIsIdleOnlyWhileAllAre) {
  command.limits.processes = 2;
  command.limits.idle_s = 0.15;
  EXPECT_EQ(ending_of("spin-in-child", "400"), Termination::exited);
  EXPECT_EQ(run_script("child 1 sleep 10 wait -").outcome.termination, Termination::idle_limit);
  EXPECT_EQ(ending_of("sleep-in-vfork", "10"), Termination::idle_limit);
}

TEST_P(ProcessesTest, ASolutionCanSignalItsChildrenAndNothingElse) {
  command.limits.processes = 2;
  EXPECT_EQ(output_of("kill-child"), "allowed");
  EXPECT_EQ(output_of("signal", std::to_string(getpid())), "denied");
}

// Every process of a run holds its stdout, so that pipe's end shows that none is left.
TEST_P(SandboxTest, NoProcessOutlivesItsRunOrItsRunner) {
  command.limits.processes = GetParam().lacks.ends_with("new-calls") ? 1 : 2;
  for (const auto& [policy, is_abandoned] : {std::pair{SandboxPolicy::tool, false},
                                             {SandboxPolicy::tool, true},
                                             {SandboxPolicy::solution, false},
                                             {SandboxPolicy::solution, true}}) {
    use(policy);
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe2(ends.data(), O_CLOEXEC), 0);
    const Fd reading(ends[0]);
    command.arguments = {probe_path, "leave-child", "", "sleep", is_abandoned ? "20" : "0"};
    runner->start(command, std::array{memory_file().get(), Fd(ends[1]).get(), memory_file().get()},
                  nullptr);
    if (is_abandoned) {
      runner.reset();
    } else {
      runner->finish();
    }
    pollfd output{reading.get(), 0, 0};
    EXPECT_EQ(poll(&output, 1, 0), 1);
  }
}

TEST_P(SandboxTest, AStoppedRunDoesNotStopTheNext) {
  std::stop_source stopper;
  stopper.request_stop();
  command.arguments = {probe_path, "sleep", "10"};
  EXPECT_EQ(runner->run(command, {}, stopper.get_token()).outcome.termination,
            Termination::cancelled);
  EXPECT_EQ(ending_of("spin", "20"), Termination::exited);
}

TEST_P(SandboxTest, AProgramThatCannotStartIsOurFailure) {
  command.arguments = {"/no/such/program"};
  EXPECT_THAT(error_from<ToolError>([&] { runner->run(command); }),
              HasSubstr("cannot start /no/such/program"));
}

TEST_P(OwnUserTest, EachRunnerHasItsOwnAndNoneIsRoot) {
  const auto other = start_runner(SandboxPolicy::tool);
  EXPECT_THAT(output_of("user"), testing::AllOf(testing::Ne("0"), testing::Ne("")));
  EXPECT_NE(output_of("user"), read_all(other->run(command_for("user -")).output));
}

TEST_P(OwnUserTest, ALentCopyIsClosedToLaterRunsAndOtherRunners) {
  const fs::path copy = output_of("say", granted);
  const std::string escaped =
      copy.parent_path() / "." / copy.filename();  // So that it stays as is.
  EXPECT_EQ(output_of("cat", escaped), "granted");
  command.cached.pop_back();
  EXPECT_EQ(output_of("read", escaped), "denied");
  command.cached.push_back(granted);
  const auto other = start_runner(SandboxPolicy::solution);
  run("exit", "0");
  EXPECT_EQ(read_all(other->run(command_for("read " + escaped)).output), "denied");
}

TEST_P(OwnUserTest, ManyProgramsCanTakeTurns) {
  for (int round = 0; round < 40; ++round) {
    command.cached.back() = folder.path() / fmt::format("{}.txt", round % 20);
    write_file(command.cached.back(), std::to_string(round % 20));
    EXPECT_EQ(output_of("cat", command.cached.back()), std::to_string(round % 20));
  }
}

TEST_P(OwnUserTest, ALibraryOutOfReachIsOurFailure) {
  command.readable = {secret};
  EXPECT_THAT(error_from<ToolError>([&] { run("exit", "0"); }),
              HasSubstr("chmod o+x " + folder.path().native()));
  fs::permissions(folder.path(), fs::perms(0711));
  fs::permissions(secret, fs::perms(0600));
  EXPECT_THAT(error_from<ToolError>([&] { run("exit", "0"); }),
              HasSubstr("chmod -R o+rX " + secret));
  fs::permissions(secret, fs::perms(0604));
  EXPECT_EQ(output_of("cat", secret), "secret");
}

TEST_P(OwnUserTest, ASolutionFailsByMakingAFileInTmp) {
  const std::string path = "/tmp/" + folder.path().filename().native() + "-stray";
  EXPECT_EQ(ending_of("write", path), Termination::stray_file);
  EXPECT_EQ(run_script("write " + path + " sleep 10").outcome.termination, Termination::stray_file);
  EXPECT_EQ(ending_of("write", "note"), Termination::exited);
}

TEST_P(OwnUserTest, AToolsFilesInTmpCountAsScratchFiles) {
  use(SandboxPolicy::tool);
  const std::string path = "/tmp/" + folder.path().filename().native() + "-stray";
  EXPECT_EQ(run_script(fmt::format("make-folder {0} enter {0} litter - sleep 10", path))
                .outcome.termination,
            Termination::scratch_limit);
  EXPECT_FALSE(fs::exists(path));
}

TEST_P(OwnUserTest, ItsFilesAreItsOwnWhateverItsUmask) {
  run_script("umask 0 make-folder open");
  EXPECT_EQ(fs::status(runner->scratch() / "open").permissions(), fs::perms::owner_all);
}

const Machine in_container{"users", SandboxLevel::users, "landlock,namespaces"};
const auto recent_machines =
    testing::Values(Machine{"full", SandboxLevel::full, ""},
                    Machine{"reduced", SandboxLevel::reduced, "namespaces"},
                    Machine{"reduced_on_linux_5_13", SandboxLevel::reduced, "namespaces", 1},
                    Machine{"namespaces", SandboxLevel::namespaces, "landlock"}, in_container);
const auto old_machines =
    testing::Values(Machine{"namespaces", SandboxLevel::namespaces, "landlock,new-calls"},
                    Machine{"users", SandboxLevel::users, "landlock,namespaces,new-calls"});

INSTANTIATE_TEST_SUITE_P(Levels, SandboxTest, recent_machines);
INSTANTIATE_TEST_SUITE_P(Linux4, SandboxTest, old_machines);
INSTANTIATE_TEST_SUITE_P(Levels, ProcessesTest, recent_machines);
INSTANTIATE_TEST_SUITE_P(Levels, OwnUserTest, testing::Values(in_container));

TEST(Secrets, MustNotLieWhereEveryProgramCanRead) {
  EXPECT_THAT(error_from([] { require_hidden("/usr/share/contest"); }),
              HasSubstr("submissions can read"));
  EXPECT_NO_THROW(require_hidden("/usr/src/contest"));
}

TEST(Outside, GivesTheStatusAndBothStreams) {
  const OutsideResult result = run_outside({"sh", "-c", "echo out; echo err >&2; exit 9"});
  EXPECT_EQ(result.status, 9);
  EXPECT_EQ(result.output + result.errors, "out\nerr\n");
  EXPECT_EQ(run_outside({"sh", "-c", "kill -9 $$"}).status, 128 + 9);
  EXPECT_THAT(error_from<ToolError>([] {
                run_outside({"sleep", "20"}, std::chrono::seconds(0));
              }),
              HasSubstr("did not finish"));
}

}  // namespace
}  // namespace judge
