#include "judge/base/interrupt.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "judge/base/error.h"

namespace judge {
namespace {

std::atomic<int> caught_signal = 0;
const int wake_up_fd = eventfd(0, EFD_CLOEXEC);

void on_interrupt(int signal) {
  caught_signal = signal;
  eventfd_write(wake_up_fd, 1);
}

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  const bool runs_under_nohup = signal(SIGHUP, SIG_IGN) == SIG_IGN;
  if (!runs_under_nohup) sigaction(SIGHUP, &action, nullptr);
  signal(SIGXFSZ, SIG_IGN);
}

void exit_at_once_on_interrupt() {
  for (const int number : {SIGINT, SIGTERM}) signal(number, [](int /*number*/) { _exit(130); });
}

int interrupt_fd() { return wake_up_fd; }

void throw_if_interrupted() {
  if (caught_signal != 0) throw Interrupted{};
}

void pause_for(std::chrono::milliseconds time) {
  pollfd wake_up{wake_up_fd, POLLIN, 0};
  poll(&wake_up, 1, static_cast<int>(time.count()));
  throw_if_interrupted();
}

int interrupting_signal() { return caught_signal; }

}  // namespace judge
