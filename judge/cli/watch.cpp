#include "judge/cli/watch.h"

#include <poll.h>
#include <sys/inotify.h>
#include <sys/syscall.h>

#include <array>
#include <chrono>
#include <csignal>
#include <fstream>
#include <set>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/base/text.h"
#include "judge/cli/watched_files.h"
#include "judge/run/sandbox/child.h"

namespace judge {
namespace {

constexpr const char* watched_variable = "JUDGE_WATCHED";

// An editor saves in several steps, which should count as one change.
constexpr int settling_ms = 40;

std::vector<std::string> command_for_one_run(const fs::path& start_folder) {
  std::vector<std::string> words{"/usr/bin/env", "-C", start_folder};
  std::ifstream arguments("/proc/self/cmdline");
  for (std::string word; std::getline(arguments, word, '\0');)
    words.push_back(word == "--watch" || word.starts_with("--watch=") ? "--reuse" : word);
  return words;
}

// Knows that something may have changed from the kernel, and whether it has from the files' stamps.
class Watcher {
 public:
  explicit Watcher(const WatchedPaths& paths)
      : paths_(paths), events_(inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) {
    if (!events_) throw_errno("watch files");
    look();
  }

  int fd() const { return events_.get(); }

  // After `fd` has become readable. Returns a file that has changed, if any has.
  std::optional<fs::path> find_change() {
    std::array<char, 16 * kibibyte> discarded{};
    pollfd more{fd(), POLLIN, 0};
    for (int rounds = 0; rounds < 25 && poll(&more, 1, settling_ms) > 0; ++rounds) {
      while (read(fd(), discarded.data(), discarded.size()) > 0) continue;
    }
    const auto before = files_.stamps;
    look();
    const auto [old, now] =
        std::mismatch(before.begin(), before.end(), files_.stamps.begin(), files_.stamps.end());
    if (now != files_.stamps.end() && (old == before.end() || now->first <= old->first))
      return now->first;
    return old != before.end() ? std::optional(old->first) : std::nullopt;
  }

 private:
  // Folders are watched, not files, since many editors save by renaming a new file over the old.
  // A change in a folder that was not yet watched would be missed, so it looks until none is new.
  void look() {
    constexpr auto changes = IN_CLOSE_WRITE | IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE |
                             IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF;
    for (std::size_t known = SIZE_MAX; std::exchange(known, watches_.size()) != watches_.size();) {
      files_ = find_watched_files(paths_);
      for (const fs::path& folder : files_.folders) {
        const int id = inotify_add_watch(fd(), folder.c_str(), changes);
        if (id < 0 && errno == ENOSPC)
          throw ToolError("there are too many folders to watch; raise fs.inotify.max_user_watches");
        watches_.insert(id);
      }
    }
  }

  const WatchedPaths& paths_;
  Fd events_;
  std::set<int> watches_;
  WatchedFiles files_;
};

// One run of the command. It is cancelled if it still goes on when this ends.
class WatchedRun {
 public:
  explicit WatchedRun(const std::vector<std::string>& command)
      : child_(command, memory_file().get(), STDOUT_FILENO, STDERR_FILENO),
        handle_(static_cast<int>(syscall(SYS_pidfd_open, child_.id(), 0))) {
    if (!handle_) throw_errno("wait for a process");
  }
  ~WatchedRun() {
    if (handle_) kill(child_.id(), SIGTERM);
    if (handle_) reap();
  }

  // Readable when it has ended, and -1 once that has been seen.
  int fd() const { return handle_.get(); }
  std::optional<int> reap() {
    handle_.close();
    return child_.wait_for(std::chrono::seconds(10));
  }

 private:
  Child child_;
  Fd handle_;
};

}  // namespace

void RerunOptions::add_to(std::vector<CliCommand::Parameter>& parameters) {
  parameters.push_back({"--reuse", &reuse, "Run only what has changed since an earlier command"});
  parameters.push_back({"--watch", &watch, "Run again, reusing, whenever a file changes"});
}

void watch(Session& session, const WatchedPaths& paths) {
  setenv(watched_variable, "1", 1);
  const std::vector<std::string> command = command_for_one_run(session.start_folder());
  Terminal& terminal = session.terminal();
  const bool redraws = is_capable_terminal(STDOUT_FILENO) && !session.options().json;
  Watcher watcher(paths);
  for (std::optional<fs::path> change;;) {
    if (redraws) terminal.out << "\x1b[H\x1b[J" << std::flush;
    if (change) session.progress().inform(shown(*std::exchange(change, {})) + " changed");
    for (WatchedRun round(command); !change;) {
      std::array<pollfd, 3> awaited{
          {{watcher.fd(), POLLIN, 0}, {round.fd(), POLLIN, 0}, {interrupt_fd(), POLLIN, 0}}};
      TEMP_FAILURE_RETRY(poll(awaited.data(), awaited.size(), -1));
      throw_if_interrupted();
      if (awaited[1].revents != 0) {
        round.reap();
        session.progress().inform("\nWatching for changes. Ctrl-C ends it.");
      }
      if (awaited[0].revents != 0) change = watcher.find_change();
    }
  }
}

bool is_watched() { return std::getenv(watched_variable) != nullptr; }

}  // namespace judge
