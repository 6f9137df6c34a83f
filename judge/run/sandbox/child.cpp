#include "judge/run/sandbox/child.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <sys/wait.h>

// Boost.Process 1.81 uses these without including them.
#include <boost/asio/io_context.hpp>
#include <boost/optional.hpp>
#include <boost/type_traits.hpp>

#include <boost/process/v2/process.hpp>
#include <boost/process/v2/stdio.hpp>
#include <csignal>
#include <mutex>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/base/text.h"

namespace judge {

namespace bp = boost::process::v2;

Child::Child(const std::vector<std::string>& command, int input, int output, int errors) {
  // One at a time, or a child could inherit the pipe on which another launch waits for its exec.
  static std::mutex launching;
  const std::lock_guard lock(launching);
  const std::vector<std::string> arguments(command.begin() + 1, command.end());
  boost::asio::io_context context{1};
  bp::default_process_launcher launcher;
  bp::error_code error;
  try {
    launcher(context, error, command.front(), arguments, bp::process_stdio{input, output, errors})
        .detach();
  } catch (const boost::system::system_error& failure) {
    // Boost's handle on the running child is a pidfd, which gVisor and Linux before 5.3 lack.
    if (launcher.pid <= 0) error = failure.code();
  }
  if (error) throw ToolError(fmt::format("cannot start {}: {}", command.front(), error.message()));
  id_ = launcher.pid;
}

Child::~Child() {
  if (status_) return;
  kill(id_, SIGKILL);
  if (ending_.valid()) ending_.wait();
  TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
}

std::optional<int> Child::wait_for(std::chrono::milliseconds patience) {
  if (status_) return status_;
  if (!ending_.valid()) {
    // It does not reap the child, so that the id stays ours to signal.
    ending_ = std::async(std::launch::async, [id = id_] {
      siginfo_t unused{};
      TEMP_FAILURE_RETRY(waitid(P_PID, id, &unused, WEXITED | WNOWAIT));
    });
  }
  if (ending_.wait_for(patience) != std::future_status::ready) return std::nullopt;
  int status = 0;
  waitpid(id_, &status, 0);
  return status_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

std::optional<fs::path> find_on_path(const std::string& name) {
  const auto is_program = [](const fs::path& path) {
    return access(path.c_str(), X_OK) == 0 && fs::is_regular_file(path);
  };
  if (name.find('/') != std::string::npos) {
    return is_program(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  }
  const char* const variable = std::getenv("PATH");
  const std::string folders =
      replace_all(variable != nullptr ? variable : "/usr/bin:/bin", ":", "\n");
  for (const std::string_view folder : lines_of(folders)) {
    const fs::path candidate = fs::path(folder) / name;
    // A compiler cache poses as the compiler, but cannot reach its store from the sandbox.
    if (candidate.is_absolute() && is_program(candidate) &&
        fs::canonical(candidate).filename() != "ccache") {
      return candidate;
    }
  }
  return std::nullopt;
}

OutsideResult run_outside(std::vector<std::string> command, std::chrono::seconds patience,
                          OnInterrupt on_interrupt, std::string_view input_text) {
  const std::string name = command.front();
  const std::optional<fs::path> program = find_on_path(name);
  if (!program) throw ToolError(name + " is not on PATH");
  command.front() = *program;
  spdlog::debug("running {}", printable(join(command, " ")));

  const Fd input = memory_file(input_text);
  const Fd output = memory_file();
  const Fd errors = memory_file();
  Child child(command, input.get(), output.get(), errors.get());
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (std::chrono::steady_clock::now() < deadline) {
    const std::optional<int> status = child.wait_for(std::chrono::milliseconds(50));
    if (on_interrupt == OnInterrupt::stop) throw_if_interrupted();
    if (status) return {*status, read_all(output), read_all(errors)};
  }
  throw ToolError(fmt::format("{} did not finish within {} s", name, patience.count()));
}

}  // namespace judge
