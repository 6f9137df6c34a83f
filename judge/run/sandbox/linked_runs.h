#pragma once

#include <poll.h>

#include <deque>
#include <functional>
#include <optional>

#include "judge/run/sandbox/pipe.h"
#include "judge/run/sandbox/runner.h"

namespace judge {

// One of several programs that talk to each other.
struct Participant {
  Runner& runner;
  const Command& command;
};

// Programs that run at the same time, joined by pipes, and numbered as their runners are. None gets
// a broken pipe: what is sent to one that has ended is thrown away. Time is idle only while all
// are.
class LinkedRuns {
 public:
  explicit LinkedRuns(std::vector<Runner*> runners) : runners_(std::move(runners)) {}

  // Our writing end is closed when the program `from` ends, if not before.
  Pipe& add_pipe(std::size_t from, std::size_t to);

  // Gives a second pipe, from which the program must read instead. We pass everything on to it, and
  // show `listener` each piece, and an empty one at the end. That makes every message slower.
  using Listener = std::function<void(std::string_view)>;
  const Pipe& listen_to(const Pipe& pipe, Listener listener);

  // The pipe from which a program must read what is written to this one: itself, if two can share
  // it.
  const Pipe& far_end_of(const Pipe& pipe);

  // The program gets `streams` as its descriptors 0, 1, 2 and so on.
  void start(std::size_t program, const Command& command, std::span<const int> streams);

  // Waits until all have ended, and tells `on_end` of each as it does.
  void finish(const std::stop_token& stop,
              const std::function<void(std::size_t, const Outcome&)>& on_end);

 private:
  struct Channel {
    Channel(std::size_t writer, std::size_t reader) : from(writer), to(reader) {}

    std::size_t from;
    std::size_t to;
    Pipe pipe;
    std::optional<Pipe> onward;  // With a listener.
    Listener listener;
    std::string held;  // Read from `pipe`, and not yet written to `onward`.
    bool is_at_end = false;

    pollfd awaited(bool reader_has_ended) const;
    void advance(bool reader_has_ended);
  };

  std::size_t await_next_end(const std::vector<bool>& has_ended);

  std::vector<Runner*> runners_;
  std::deque<Channel> channels_;
  Fd shared_file_ = memory_file();
};

}  // namespace judge
