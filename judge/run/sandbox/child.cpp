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
#include <mutex>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/base/text.h"

namespace judge {

namespace bp = boost::process::v2;

struct Child::Process {
  boost::asio::io_context context{1};  // Its own: launching from threads on a shared one hangs.
  std::optional<bp::process> handle;
  bool is_awaited = false;
  std::optional<int> status;
};

Child::Child(const std::vector<std::string>& command, int input, int output, int errors)
    : process_(std::make_unique<Process>()) {
  // One at a time, or a child could inherit the pipe on which another launch waits for its exec.
  static std::mutex launching;
  const std::lock_guard lock(launching);
  const std::vector<std::string> arguments(command.begin() + 1, command.end());
  try {
    process_->handle.emplace(process_->context, command.front(), arguments,
                             bp::process_stdio{input, output, errors});
  } catch (const std::exception& error) {
    throw ToolError(fmt::format("cannot start {}: {}", command.front(), error.what()));
  }
}

Child::~Child() {
  if (process_->status) process_->handle->detach();
}

int Child::id() const { return process_->handle->id(); }

std::optional<int> Child::wait_for(std::chrono::milliseconds patience) {
  Process& process = *process_;
  if (!std::exchange(process.is_awaited, true)) {
    process.handle->async_wait([&process](const auto& /*error*/, int /*code*/) {
      // The portable code is 9 for both SIGKILL and exit(9).
      const int native = process.handle->native_exit_code();
      process.status = WIFSIGNALED(native) ? 128 + WTERMSIG(native) : WEXITSTATUS(native);
    });
  }
  process.context.run_for(patience);
  return process.status;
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
