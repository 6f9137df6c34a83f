#pragma once

#include <memory>
#include <span>
#include <stop_token>

#include "judge/base/files.h"
#include "judge/run/sandbox/command.h"

namespace judge {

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

// Runs one command at a time. Whatever a command does is an Outcome; a failure of the sandbox
// itself is a ToolError. For one thread at a time. The real one is HelperRunner, and tests have a
// fake.
class Runner {
 public:
  virtual ~Runner() = default;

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
  virtual void start(const Command& command, std::span<const int> streams, const Link* link) = 0;
  virtual void cancel() const = 0;
  virtual int reply_fd() const = 0;
  virtual Outcome finish() = 0;

  // The /proc of its sandbox, where linked runs see whether this one works.
  virtual int proc_fd() const = 0;

  // Has it end what runs and clean up. The destructor waits for that.
  virtual void hang_up() = 0;

  // False after a failure, or a run that was started and never finished.
  virtual bool is_usable() const = 0;

 protected:
  virtual void empty_scratch(std::int64_t extra_bytes) = 0;

  fs::path scratch_path_;
  fs::path scratch_inside_;
};

}  // namespace judge
