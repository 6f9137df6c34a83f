#include "judge/run/sandbox/communication.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/run/sandbox/wire.h"

namespace judge {
namespace {

static_assert(3 + 2 * max_copies + 1 + (max_copies + 1) <= wire::max_fds);

// What a program is started with.
struct Endpoint {
  Command command;
  std::vector<int> streams;

  // A "FIFO" is a pipe that the program inherits and opens again by its path in /proc. Unlike the
  // opening of a named one, that never blocks, and no other program can use the path. The writer
  // too inherits the reading end, so that the only writing end it holds is the one that it opens.
  void add_fifo(const std::string& word, const Pipe& pipe) {
    std::replace(command.arguments.begin(), command.arguments.end(), word,
                 fmt::format("/proc/self/fd/{}", streams.size()));
    streams.push_back(pipe.reading());
  }
};

Endpoint endpoint_of(const Participant& program, const Fd& input, RunResult& result) {
  result = {{}, memory_file(), memory_file()};
  return {program.command, {input.get(), result.output.get(), result.errors.get()}};
}

}  // namespace

CommunicationRun run_with_manager(std::span<const Participant> copies, const Participant& manager,
                                  const Fd& input, Connection connection,
                                  const std::stop_token& stop) {
  const std::size_t count = copies.size();  // Also the manager's number.
  if (count > max_copies)
    throw UsageError(fmt::format("a manager can talk to at most {} copies", max_copies));
  std::vector<Runner*> runners;
  for (const Participant& copy : copies) runners.push_back(&copy.runner);
  runners.push_back(&manager.runner);
  LinkedRuns runs(std::move(runners));

  CommunicationRun run{std::vector<RunResult>(count), {}};
  const Fd own_input = input ? sealed_copy(input) : memory_file();
  Endpoint hub = endpoint_of(manager, own_input, run.manager);
  for (std::size_t i = 0; i < count; ++i) {
    Pipe& from_copy = runs.add_pipe(i, count);
    Pipe& to_copy = runs.add_pipe(count, i);
    const Pipe& copys_input = runs.far_end_of(to_copy);
    hub.add_fifo(fmt::format("{{from_copy_{}}}", i), runs.far_end_of(from_copy));
    hub.add_fifo(fmt::format("{{to_copy_{}}}", i), to_copy);
    to_copy.close_after_writer();

    const Fd no_input = memory_file();
    Endpoint copy = endpoint_of(copies[i], no_input, run.copies[i]);
    if (connection == Connection::fifos) {
      copy.add_fifo("{from_manager}", copys_input);
      copy.add_fifo("{to_manager}", from_copy);
      from_copy.close_after_writer();
    } else {
      copy.streams[STDIN_FILENO] = copys_input.reading();
      copy.streams[STDOUT_FILENO] = from_copy.writing();
    }
    runs.start(i, copy.command, copy.streams);
    if (connection == Connection::pipes) from_copy.close_writing();
  }
  runs.start(count, hub.command, hub.streams);

  runs.finish(stop, [&](std::size_t program, const Outcome& outcome) {
    RunResult& result = program == count ? run.manager : run.copies[program];
    result.outcome = outcome;
    rewind(result.output);
  });
  return run;
}

}  // namespace judge
