#pragma once

#include <memory>
#include <stop_token>

#include "judge/base/files.h"
#include "judge/run/sandbox/child.h"
#include "judge/run/sandbox/command.h"
#include "judge/run/sandbox/wire.h"

namespace judge {

std::string_view name_of(SandboxLevel level);

// A finished run with what it wrote.
struct RunResult {
  Outcome outcome;
  Fd output;  // Placed at its start.
  Fd errors;
};

// The first and the last lines of a program's stderr.
std::string errors_excerpt(const Fd& errors);

// How a run ended, in words that follow its name: "exited with code 1".
std::string describe(const Outcome& outcome, const ResourceLimits& limits);

// Runs one command at a time, through a helper process that stays for the next. Whatever a command
// does is an Outcome; a failure of the sandbox itself is a ToolError. For one thread at a time.
class Runner {
 public:
  static constexpr int newest_landlock = 6;

  // A ToolError says why this machine cannot give the level. An older `landlock_version` behaves
  // as older kernels do.
  Runner(SandboxLevel level, SandboxPolicy policy, int landlock_version = newest_landlock);
  ~Runner();

  // Runs with a private copy of `input` as stdin, until it ends, passes a limit or is stopped.
  RunResult run(const Command& command, const Fd& input = {}, const std::stop_token& stop = {});

  // Empties the scratch folder, so that the caller can put files there for the next run. That run
  // has `extra_bytes` more room in it.
  const fs::path& prepare_scratch(std::int64_t extra_bytes = 0);

  // Where the last run's files are, for us and as programs see it.
  const fs::path& scratch() const { return scratch_path_; }
  const fs::path& scratch_inside() const { return scratch_inside_; }

  // Joins runs that talk to each other: none is idle while another works.
  struct Link {
    std::span<Runner* const> runners;
    std::size_t own_place;
    const Fd& shared_file;  // Empty, and the same for all.
  };

  // The parts of `run`, for runs that go on at once. The program gets `streams` as its descriptors
  // 0, 1, 2 and so on. `reply_fd` is readable when it has ended.
  void start(const Command& command, std::span<const int> streams, const Link* link = nullptr);
  void cancel() const;
  int reply_fd() const { return socket_.get(); }
  Outcome finish();

  // Tells the helper to end what runs, clean up and exit. The destructor waits for that.
  void hang_up();

  // False after a failure, or a run that was started and never finished.
  bool is_usable() const { return is_idle_; }

 private:
  void send(const wire::Request& request, std::string_view text = {},
            std::span<const int> fds = {});
  wire::Packet<wire::Reply> await_reply();

  Fd socket_;
  std::unique_ptr<Child> helper_;
  Fd scratch_parent_;
  Fd proc_;  // The helper's /proc.
  fs::path scratch_path_;
  fs::path scratch_inside_;
  bool scratch_is_prepared_ = false;
  bool is_idle_ = false;
};

}  // namespace judge
