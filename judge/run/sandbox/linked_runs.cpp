#include "judge/run/sandbox/linked_runs.h"

#include <algorithm>
#include <climits>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"

namespace judge {

Pipe& LinkedRuns::add_pipe(std::size_t from, std::size_t to) {
  return channels_.emplace_back(from, to).pipe;
}

const Pipe& LinkedRuns::listen_to(const Pipe& pipe, Listener listener) {
  Channel& channel =
      *std::ranges::find(channels_, &pipe, [](const Channel& each) { return &each.pipe; });
  channel.listener = std::move(listener);
  return channel.onward.emplace();
}

const Pipe& LinkedRuns::far_end_of(const Pipe& pipe) {
  return pipe.is_shareable() ? pipe : listen_to(pipe, [](std::string_view /*bytes*/) {});
}

void LinkedRuns::start(std::size_t program, const Command& command, std::span<const int> streams) {
  const Runner::Link link{runners_, program, shared_file_};
  runners_[program]->start(command, streams, &link);
}

void LinkedRuns::finish(const std::stop_token& stop,
                        const std::function<void(std::size_t, const Outcome&)>& on_end) {
  const std::stop_callback on_stop(stop, [this] {
    for (const Runner* runner : runners_) runner->cancel();
  });
  std::vector<bool> has_ended(runners_.size());
  for (std::size_t left = runners_.size(); left > 0; --left) {
    const std::size_t program = await_next_end(has_ended);
    has_ended[program] = true;
    on_end(program, runners_[program]->finish());
    for (Channel& channel : channels_) {
      if (channel.from == program) channel.pipe.close_writing();
    }
  }
}

std::size_t LinkedRuns::await_next_end(const std::vector<bool>& has_ended) {
  std::vector<pollfd> awaited;
  const auto await = [&](int fd) { awaited.push_back({fd, POLLIN, 0}); };
  while (true) {
    awaited.clear();
    for (std::size_t i = 0; i < runners_.size(); ++i)
      await(has_ended[i] ? -1 : runners_[i]->reply_fd());
    for (const Channel& channel : channels_)
      awaited.push_back(channel.awaited(has_ended[channel.to]));
    await(interrupt_fd());
    await(Pipe::closings_fd());
    TEMP_FAILURE_RETRY(poll(awaited.data(), awaited.size(), -1));
    throw_if_interrupted();
    for (std::size_t i = 0; i < channels_.size(); ++i) {
      if (awaited[runners_.size() + i].revents != 0)
        channels_[i].advance(has_ended[channels_[i].to]);
    }
    for (std::size_t i = 0; i < runners_.size(); ++i) {
      if (awaited[i].revents != 0) return i;
    }
    if (awaited.back().revents != 0) Pipe::follow_closings();
  }
}

pollfd LinkedRuns::Channel::awaited(bool reader_has_ended) const {
  if (is_at_end || (!onward && !reader_has_ended)) return {-1, 0, 0};
  if (onward && !reader_has_ended && !held.empty()) return {onward->writing(), POLLOUT, 0};
  return {pipe.reading(), POLLIN, 0};
}

// Nothing here blocks: nobody else uses these ends, and a writable pipe has room for PIPE_BUF.
void LinkedRuns::Channel::advance(bool reader_has_ended) {
  if (reader_has_ended || !onward) {
    is_at_end = !pipe.discard();
  } else if (!held.empty()) {
    if (TEMP_FAILURE_RETRY(write(onward->writing(), held.data(), held.size())) < 0)
      throw_errno("write to a pipe");
    held.clear();
  } else {
    held.resize(PIPE_BUF);
    const ssize_t size = TEMP_FAILURE_RETRY(read(pipe.reading(), held.data(), held.size()));
    if (size < 0) throw_errno("read from a pipe");
    held.resize(static_cast<std::size_t>(size));
    listener(held);
    is_at_end = held.empty();
    if (is_at_end) onward->close_writing();
  }
}

}  // namespace judge
