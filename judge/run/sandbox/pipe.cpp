#include "judge/run/sandbox/pipe.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/inotify.h>
#include <sys/stat.h>

#include <array>
#include <map>
#include <mutex>

#include "judge/base/error.h"
#include "judge/base/files.h"

namespace judge {
namespace {

// One for all threads: a user may have only 128 inotify instances, and closing one is slow.
struct WatchedPipes {
  std::mutex mutex;
  Fd inotify;
  std::map<int, Fd> writing_ends;  // By watch descriptor.
} watched_pipes;

}  // namespace

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("create a pipe");
  reading_ = Fd(ends[0]);
  writing_ = Fd(ends[1]);
  is_shareable_ = fchmod(reading(), 0666) == 0;
}

void Pipe::close_writing() {
  writing_.close();
  if (watch_ < 0) return;
  const std::lock_guard lock(watched_pipes.mutex);
  inotify_rm_watch(watched_pipes.inotify.get(), watch_);
  watched_pipes.writing_ends.erase(std::exchange(watch_, -1));
}

bool Pipe::discard() const {
  static const Fd nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
  const ssize_t size =
      splice(reading(), nullptr, nowhere.get(), nullptr, mebibyte, SPLICE_F_NONBLOCK);
  if (size < 0 && errno != EAGAIN && errno != EINTR) throw_errno("empty a pipe");
  return size != 0;
}

void Pipe::close_after_writer() {
  const std::lock_guard lock(watched_pipes.mutex);
  Fd& inotify = watched_pipes.inotify;
  if (!inotify) inotify = Fd(inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
  if (inotify) {
    watch_ = inotify_add_watch(inotify.get(), fmt::format("/proc/self/fd/{}", reading()).c_str(),
                               IN_CLOSE_WRITE | IN_ONESHOT);
  }
  if (watch_ < 0) throw_errno("watch a pipe with inotify");
  watched_pipes.writing_ends[watch_] = std::move(writing_);
}

int Pipe::closings_fd() {
  const std::lock_guard lock(watched_pipes.mutex);
  return watched_pipes.inotify.get();
}

void Pipe::follow_closings() {
  const std::lock_guard lock(watched_pipes.mutex);
  for (inotify_event event{}; read(watched_pipes.inotify.get(), &event, sizeof event) > 0;)
    watched_pipes.writing_ends.erase(event.wd);
}

}  // namespace judge
