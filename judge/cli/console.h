#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "judge/base/progress.h"
#include "judge/cli/options.h"
#include "judge/report/style.h"

namespace judge {

// What goes to stderr: the log, through spdlog, and one line of progress on a terminal.
class Console : public Progress {
 public:
  explicit Console(const GlobalOptions& options);
  ~Console() override;

  void begin(const std::string& stage, std::size_t steps) override;
  void advance(std::size_t steps) override;
  void end() override;
  void inform(const std::string& message) override;
  void warn(const std::string& message) override;
  void fail(const std::string& message);

 private:
  void keep_drawing(const std::stop_token& stop);
  void draw();
  void erase_bar();

  Terminal terminal_;
  bool draws_bar_;
  std::mutex mutex_;
  std::condition_variable_any never_notified_;
  std::string stage_;
  std::size_t steps_ = 0;
  std::size_t done_ = 0;
  std::chrono::steady_clock::time_point stage_start_;
  bool bar_is_shown_ = false;
  std::jthread drawer_;
};

// For stdout or stderr: its width, and colour as --color, NO_COLOR and the terminal decide.
Terminal terminal_for(std::ostream& stream, int fd, const GlobalOptions& options);

}  // namespace judge
