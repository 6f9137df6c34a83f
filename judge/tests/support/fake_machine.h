#pragma once

#include <algorithm>
#include <mutex>

#include "judge/run/engine/engine.h"
#include "judge/tests/support/support.h"

namespace judge {

// One run of a fake program: what it is given, and then what it does.
struct FakeRun {
  std::string program;
  Command command;
  std::string input;
  fs::path folder;  // Its working folder.

  std::string output{};
  std::string errors{};
  Outcome outcome{};
};

// Stands in for the sandbox, so that an Engine starts no process. A program in the language "fake"
// is a function: its source is the name under which `define` was given that.
class FakeMachine : public Progress {
 public:
  using Behaviour = std::function<void(FakeRun&)>;

  // Not while anything runs. Defining a name again changes what it does, but not its source.
  Source define(const std::string& name, Behaviour behaviour) {
    behaviours_[name] = std::move(behaviour);
    return {.name = name, .language = "fake", .files = {{"a.fake", name}}, .units = {"a.fake"}};
  }

  // All its engines share one cache, as a user's commands do.
  Engine::Options options(std::size_t workers = 1) {
    return {.languages = {{.id = "fake", .extensions = {".fake"}, .run = {"{main}"}}},
            .levels = {SandboxLevel::full},
            .workers = workers,
            .cache_folder = cache_.path(),
            .make_runner = [this](SandboxLevel /*level*/, SandboxPolicy /*policy*/) {
              return std::make_unique<FakeRunner>(*this);
            }};
  }

  // The inputs of that program's runs since this was last called, in the order of their starts.
  std::vector<std::string> take_inputs(const std::string& program) {
    const std::lock_guard lock(mutex_);
    return std::exchange(inputs_[program], {});
  }

  void warn(const std::string& message) override {
    const std::lock_guard lock(mutex_);
    warnings.push_back(message);
  }

  std::vector<std::string> warnings;

 private:
  // A run is over by the time that `start` returns, so none can be cancelled, or talk to another.
  class FakeRunner : public Runner {
   public:
    explicit FakeRunner(FakeMachine& machine) : machine_(machine) {
      scratch_path_ = scratch_inside_ = parent_.path() / "scratch";
      fs::create_directory(scratch_path_);
    }

    void start(const Command& command, std::span<const int> streams, const Link* link) override {
      if (link != nullptr) throw ToolError("fake programs cannot talk to each other");
      if (!is_prepared_) empty_scratch(0);
      is_prepared_ = false;
      FakeRun run{read_file(command.arguments.front()), command, read_all(Fd(dup(streams[0]))),
                  scratch_path_};
      machine_.perform(run);
      append(Fd(dup(streams[1])), run.output);
      append(Fd(dup(streams[2])), run.errors);
      outcome_ = run.outcome;
      if (const double most_ms = 1000 * command.limits.cpu_s; outcome_.cpu_ms > most_ms)
        outcome_ = {.termination = Termination::cpu_limit, .cpu_ms = most_ms};
    }

    Outcome finish() override { return outcome_; }
    void cancel() const override {}
    int reply_fd() const override { return -1; }
    int proc_fd() const override { return -1; }
    void hang_up() override {}
    bool is_usable() const override { return true; }

   private:
    void empty_scratch(std::int64_t /*extra_bytes*/) override {
      fs::remove_all(scratch_path_);
      is_prepared_ = fs::create_directory(scratch_path_);
    }

    FakeMachine& machine_;
    TempDir parent_;
    bool is_prepared_ = false;
    Outcome outcome_;
  };

  void perform(FakeRun& run) {
    std::unique_lock lock(mutex_);
    inputs_[run.program].push_back(run.input);
    lock.unlock();
    behaviours_.at(run.program)(run);
  }

  TempDir cache_;
  std::map<std::string, Behaviour> behaviours_;
  std::mutex mutex_;
  std::map<std::string, std::vector<std::string>> inputs_;
};

}  // namespace judge
