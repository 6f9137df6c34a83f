#include "judge/problem/statement/typst.h"

#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/problem/statement/render.h"
#include "judge/run/engine/engine.h"
#include "judge/run/sandbox/child.h"
#include "judge/run/toolchain/installed.h"

namespace judge {
namespace {

constexpr std::string_view how_to_get_typst =
    "Get it with `micromamba install -c conda-forge typst` or from https://typst.app, and put it "
    "on PATH.";

// The sandbox hides fontconfig's own list.
std::vector<std::string> font_folders() {
  const char* const more = std::getenv("TYPST_FONT_PATHS");
  const std::string lines = replace_all(more != nullptr ? more : "", ":", "\n");
  std::vector<std::string> folders{"/usr/share/fonts", "/usr/local/share/fonts",
                                   "~/.local/share/fonts", "~/.fonts"};
  for (const std::string_view folder : lines_of(lines)) {
    if (!folder.empty()) folders.emplace_back(folder);
  }
  return folders;
}

Command typst_command(const std::vector<std::string>& options) {
  const InstalledLanguage installed = find_installed({.id = "typst", .run = {"typst"}});
  const fs::path program = installed.language.run.front();
  // Without /proc, the loader cannot follow the program's own path to its libraries.
  Command command{
      .arguments = {program, "compile", "--root=.", "--jobs=1", "--diagnostic-format=short"},
      .environment = {"LD_LIBRARY_PATH=" + (program.parent_path().parent_path() / "lib").native()},
      .readable = installed.readable,
      .limits = {.cpu_s = 60,
                 .idle_s = 60,
                 .memory_bytes = 2048 * mebibyte,
                 .output_bytes = 256 * mebibyte}};
  for (const std::string& folder :
       find_installed({.id = "typst", .run = {"{}"}, .read = font_folders()}).readable) {
    command.readable.push_back(fs::canonical(folder));
    command.arguments.push_back("--font-path=" + command.readable.back());
  }
  command.arguments.insert(command.arguments.end(), options.begin(), options.end());
  command.arguments.insert(command.arguments.end(), {"main.typ", "-"});
  return command;
}

[[noreturn]] void explain_typst_failure(const RunResult& run, const Command& command) {
  const std::string errors = read_at(run.errors, 0, mebibyte);
  for (std::string_view line : lines_of(errors)) {
    const std::size_t start = line.find("error: ");
    if (start == std::string::npos) continue;
    line.remove_prefix(start + std::strlen("error: "));
    if (line.find("could not be displayed") != std::string::npos)
      throw ToolError(fmt::format(
          "a font is missing; typst says: {}\nInstall one that has that script, such as with `sudo "
          "apt install fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji`.",
          line));
    if (line.find("image") != std::string::npos || line.find("SVG") != std::string::npos)
      throw UsageError(fmt::format("a picture is damaged; typst says: {}", line));
    throw ToolError(fmt::format("typst failed: {}\njudge needs typst 0.14 or later. {}", line,
                                how_to_get_typst));
  }
  throw ToolError(fmt::format("typst {}\n{}", describe(run.outcome, command.limits),
                              errors_excerpt(run.errors)));
}

}  // namespace

std::optional<std::string> missing_typesetter() {
  if (find_on_path("typst")) return std::nullopt;
  return fmt::format(
      "PDFs, and PNG copies of SVG or GIF pictures, need typst, which is not on PATH. {}",
      how_to_get_typst);
}

std::string run_typst(const std::map<std::string, std::string>& files,
                      const std::vector<std::string>& options, Engine& engine) {
  if (const auto complaint = missing_typesetter()) throw ToolError(*complaint);
  const Command command = typst_command(options);
  std::int64_t bytes = 0;
  for (const auto& file : files) bytes += std::ssize(file.second);
  return engine.executor.run([&](Worker& worker) {
    // Trusted, since a statement reaches typst as data and never as code.
    Runner& runner = worker.runner(SandboxPolicy::tool, true);
    const fs::path folder = runner.prepare_scratch(bytes);
    for (const auto& [name, content] : files) write_file(folder / name, content);
    const RunResult run = runner.run(command);
    if (!run.outcome.exited_with(0)) explain_typst_failure(run, command);
    return read_all(run.output);
  });
}

}  // namespace judge
