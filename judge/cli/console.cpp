#include "judge/cli/console.h"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <iostream>

#include "judge/base/text.h"

namespace judge {
namespace {

using namespace std::chrono_literals;

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_capable_terminal(int fd) { return isatty(fd) != 0 && variable("TERM") != "dumb"; }

spdlog::level::level_enum log_level(const GlobalOptions& options) {
  if (options.verbosity > 0)
    return options.verbosity > 1 ? spdlog::level::trace : spdlog::level::debug;
  return options.quiet ? spdlog::level::warn : spdlog::level::info;
}

}  // namespace

Terminal terminal_for(std::ostream& stream, int fd, const GlobalOptions& options) {
  const bool suits_color = is_capable_terminal(fd) && variable("NO_COLOR").empty();
  winsize size{};
  const int width = ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 100;
  return {stream, options.color == "always" || (options.color == "auto" && suits_color), width};
}

Console::Console(const GlobalOptions& options)
    : terminal_(terminal_for(std::cerr, STDERR_FILENO, options)),
      draws_bar_(is_capable_terminal(STDERR_FILENO) && !options.quiet && options.verbosity == 0) {
  auto logger =
      std::make_shared<spdlog::logger>("judge", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  logger->set_pattern(options.verbosity > 0 ? "%T.%e %v" : "%v");
  logger->set_level(log_level(options));
  spdlog::set_default_logger(std::move(logger));
  if (draws_bar_)
    drawer_ = std::jthread([this](const std::stop_token& stop) { keep_drawing(stop); });
}

Console::~Console() { Console::end(); }

void Console::begin(const std::string& stage, std::size_t steps) {
  spdlog::debug("{} ({})", printable(stage), count_of(steps, "step"));
  const std::lock_guard lock(mutex_);
  stage_ = stage;
  steps_ = steps;
  done_ = 0;
  stage_start_ = std::chrono::steady_clock::now();
}

void Console::advance(std::size_t steps) {
  const std::lock_guard lock(mutex_);
  done_ = std::min(steps_, done_ + steps);
}

void Console::end() {
  const std::lock_guard lock(mutex_);
  stage_.clear();
  erase_bar();
}

void Console::inform(const std::string& message) {
  const std::lock_guard lock(mutex_);
  erase_bar();
  spdlog::info("{}", printable_lines(message));
}

void Console::warn(const std::string& message) {
  const std::lock_guard lock(mutex_);
  erase_bar();
  spdlog::warn("{} {}", paint(terminal_, Tone::warning, "warning:"), printable_lines(message));
}

void Console::fail(const std::string& message) {
  end();
  spdlog::error("{} {}", paint(terminal_, Tone::bad, "error:"), printable_lines(message));
}

void Console::keep_drawing(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!never_notified_.wait_for(lock, stop, 100ms, [&] { return stop.stop_requested(); })) {
    // Quick work shows nothing, rather than a flicker.
    if (!stage_.empty() && std::chrono::steady_clock::now() - stage_start_ > 150ms) draw();
  }
}

void Console::draw() {
  constexpr std::size_t bar_width = 20;
  const std::size_t filled = steps_ == 0 ? 0 : bar_width * done_ / steps_;
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(
      std::chrono::steady_clock::now() - stage_start_);
  const std::string line = fmt::format("[{:#<{}}{:.<{}}] {}/{}  {}  {} s", "", filled, "",
                                       bar_width - filled, done_, steps_, stage_, seconds.count());
  terminal_.out << "\r" + shortened_to(line, std::max(terminal_.width - 1, 10)) + "\x1b[K"
                << std::flush;
  bar_is_shown_ = true;
}

void Console::erase_bar() {
  if (std::exchange(bar_is_shown_, false)) terminal_.out << "\r\x1b[K" << std::flush;
}

}  // namespace judge
