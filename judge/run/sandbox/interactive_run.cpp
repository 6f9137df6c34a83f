#include "judge/run/sandbox/interactive_run.h"

#include <sys/epoll.h>

#include "judge/base/error.h"
#include "judge/run/sandbox/transcript.h"

namespace judge {
namespace {

// Tells which of two pipes lost its writer first. Clocks could not: one side's end makes the other
// end within microseconds. But the kernel queues epoll events in the order in which they happen.
class HangUpOrder {
 public:
  HangUpOrder(const Pipe& a, const Pipe& b) : epoll_(epoll_create1(EPOLL_CLOEXEC)) {
    for (const int fd : {a.reading(), b.reading()}) {
      epoll_event hang_up{.events = 0, .data = {.fd = fd}};
      if (epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, fd, &hang_up) != 0) throw_errno("watch a pipe");
    }
  }

  // To be asked once: asking reorders the queue.
  bool was_first(const Pipe& pipe) const {
    epoll_event first{};
    return epoll_wait(epoll_.get(), &first, 1, 0) == 1 && first.data.fd == pipe.reading();
  }

 private:
  Fd epoll_;
};

}  // namespace

InteractiveRun run_interactively(const Participant& submission, const Participant& interactor,
                                 const std::function<bool(const Outcome&)>& settles,
                                 const std::stop_token& stop, bool is_recorded) {
  enum : std::uint8_t { the_interactor, the_submission };
  LinkedRuns runs({&interactor.runner, &submission.runner});
  Pipe& from_submission = runs.add_pipe(the_submission, the_interactor);
  Pipe& from_interactor = runs.add_pipe(the_interactor, the_submission);
  const HangUpOrder order(from_submission, from_interactor);
  InteractiveRun run{{{}, memory_file(), memory_file()}, {{}, memory_file(), memory_file()}};
  Transcript transcript;
  bool is_over = false;  // What one side says once the other has hung up is no part of it.
  const auto far_end_of = [&](const Pipe& pipe, char speaker) -> const Pipe& {
    if (!is_recorded) return runs.far_end_of(pipe);
    return runs.listen_to(pipe, [&, speaker](std::string_view bytes) {
      is_over |= bytes.empty();
      if (!is_over) transcript.add(speaker, bytes);
    });
  };
  const auto start = [&](std::size_t program, const Command& command, const Pipe& input,
                         Pipe& output, const RunResult& to) {
    runs.start(program, command, std::array{input.reading(), output.writing(), to.errors.get()});
    output.close_writing();
  };
  start(the_interactor, interactor.command, far_end_of(from_submission, '>'), from_interactor,
        run.interactor);
  start(the_submission, submission.command, far_end_of(from_interactor, '<'), from_submission,
        run.submission);

  bool is_first_end = true;
  runs.finish(stop, [&](std::size_t program, const Outcome& outcome) {
    (program == the_interactor ? run.interactor : run.submission).outcome = outcome;
    if (!std::exchange(is_first_end, false)) return;
    run.interactor_ended_first = order.was_first(from_interactor);
    if (program == the_interactor && run.interactor_ended_first && settles(outcome))
      submission.runner.cancel();
  });
  if (is_recorded) run.submission.output = memory_file(transcript.text());
  return run;
}

}  // namespace judge
