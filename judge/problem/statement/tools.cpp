#include "judge/problem/statement/tools.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "judge/base/pattern.h"
#include "judge/base/text.h"
#include "judge/run/engine/engine.h"
#include "judge/run/sandbox/child.h"
#include "judge/run/toolchain/installed.h"

namespace judge {
namespace {

constexpr std::string_view how_to_get_pandoc =
    "Get 2.17 or later with `sudo apt install pandoc`, or without root with `micromamba install -c "
    "conda-forge pandoc`, and put it on PATH.";
constexpr std::string_view how_to_get_typst =
    "Get 0.14 or later with `micromamba install -c conda-forge typst` or from https://typst.app, "
    "and put it on PATH.";

using ToolFiles = std::map<std::string, std::string>;

struct ToolRun {
  Outcome outcome;
  std::string ending;  // Such as "exited with code 1".
  std::string output;
  std::string errors;
  std::string log;  // What it left in the file "log".
};

ToolRun run_tool(const std::string& name, Command command, const ToolFiles& files, Engine& engine) {
  const InstalledLanguage installed = find_installed({.id = name, .run = {name}});
  const fs::path program = installed.language.run.front();
  command.arguments.insert(command.arguments.begin(), program);
  // Without /proc, the loader cannot follow the program's own path to its libraries.
  command.environment = {"LD_LIBRARY_PATH=" +
                         (program.parent_path().parent_path() / "lib").native()};
  command.readable.insert(command.readable.end(), installed.readable.begin(),
                          installed.readable.end());
  command.limits = {.cpu_s = name == "pandoc" ? 10.0 : 60.0,
                    .idle_s = 60,
                    .memory_bytes = 2048 * mebibyte,
                    .output_bytes = 256 * mebibyte};
  std::int64_t bytes = 0;
  for (const auto& file : files) bytes += std::ssize(file.second);
  return engine.executor.run([&](Worker& worker) {
    // Trusted, since neither program lets a statement run code or name a file.
    Runner& runner = worker.runner(SandboxPolicy::tool, true);
    const fs::path folder = runner.prepare_scratch(bytes);
    for (const auto& [file, content] : files) write_file(folder / file, content);
    const RunResult run = runner.run(command);
    return ToolRun{run.outcome, describe(run.outcome, command.limits), read_all(run.output),
                   printable_lines(read_at(run.errors, 0, 4 * kibibyte)),
                   fs::exists(folder / "log") ? read_file(folder / "log") : ""};
  });
}

[[noreturn]] void explain_pandoc_failure(const ToolRun& run) {
  if (run.outcome.termination != Termination::exited)
    throw PandocError(
        "pandoc " + run.ending + "; look for a macro that uses itself, or for deep nesting", 0);
  // The rest of what it says has lines that are not the user's, and our marks.
  const auto error = find_match(
      R"(\(line[ ](\d+) .*? \n (unexpected[ ]) (?:Tok[^)]*\)[ ])? ([^\n]*) | Loop[ ]encountered [^\n]*)",
      run.errors);
  if (!error)
    throw ToolError(fmt::format("pandoc {}: {}\n{}", run.ending, head_of(run.errors, 4, 300),
                                how_to_get_pandoc));
  throw PandocError(
      "pandoc cannot read this: " + ((*error)[1].empty() ? (*error)[0] : (*error)[2] + (*error)[3]),
      std::strtoul((*error)[1].c_str(), nullptr, 10));
}

ToolRun compile_typst(const ToolFiles& files, std::vector<std::string> options, Engine& engine) {
  if (const auto complaint = missing_typst()) throw ToolError(*complaint);
  // The sandbox hides fontconfig's own list.
  std::vector<std::string> fonts{"/usr/share/fonts", "/usr/local/share/fonts",
                                 "~/.local/share/fonts", "~/.fonts"};
  const char* const more = std::getenv("TYPST_FONT_PATHS");
  const std::string lines = replace_all(more != nullptr ? more : "", ":", "\n");
  for (const std::string_view folder : lines_of(lines)) {
    if (!folder.empty()) fonts.emplace_back(folder);
  }
  fonts = find_installed({.id = "typst", .run = {"{}"}, .read = fonts}).readable;
  for (std::string& folder : fonts)
    options.push_back("--font-path=" + (folder = fs::canonical(folder)));
  options.insert(options.begin(), {"compile", "--root=.", "--jobs=1", "main.typ", "-"});
  return run_tool("typst", {.arguments = options, .readable = fonts}, files, engine);
}

[[noreturn]] void explain_typst_failure(const ToolRun& run) {
  const auto error = find_match(R"(^error:[ ] ([^\n]*))", run.errors);
  const std::string said = error ? (*error)[1] : run.ending;
  if (find_match("could[ ]not[ ]be[ ]displayed", said))
    throw ToolError(fmt::format(
        "a font is missing; typst says: {}\nInstall one that has that script, such as with `sudo "
        "apt install fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji`.",
        said));
  if (find_match("image | SVG | load[ ]PDF", said))
    throw UsageError("a picture or a PDF is damaged; typst says: " + said);
  throw ToolError(fmt::format("typst failed: {}\n{}", said, how_to_get_typst));
}

}  // namespace

std::optional<std::string> missing_pandoc() {
  if (find_on_path("pandoc")) return std::nullopt;
  return fmt::format("statements need pandoc, which is not on PATH. {}", how_to_get_pandoc);
}

std::optional<std::string> missing_typst() {
  if (find_on_path("typst")) return std::nullopt;
  return fmt::format("PDFs, and pictures in another format, need typst, which is not on PATH. {}",
                     how_to_get_typst);
}

Converted run_pandoc(const std::string& text, std::vector<std::string> options, Engine& engine) {
  if (const auto complaint = missing_pandoc()) throw ToolError(*complaint);
  options.insert(options.end(), {"--sandbox", "--data-dir=.", "--quiet", "--log=log",
                                 "--no-highlight", "--preserve-tabs", "input"});
  ToolRun run = run_tool("pandoc", {.arguments = options}, {{"input", text}}, engine);
  if (!run.outcome.exited_with(0)) explain_pandoc_failure(run);
  Converted converted{std::move(run.output), {}};
  for (const nlohmann::json& entry : nlohmann::json::parse(run.log)) {
    if (entry.contains("line"))
      converted.remarks.push_back(
          {entry.at("type"), entry.value("contents", entry.value("path", "")), entry.at("line")});
  }
  return converted;
}

std::string run_typst(const ToolFiles& files, std::vector<std::string> options, Engine& engine) {
  ToolRun run = compile_typst(files, std::move(options), engine);
  if (!run.outcome.exited_with(0)) explain_typst_failure(run);
  return std::move(run.output);
}

std::string converted_picture(const std::string& name, const std::string& bytes,
                              const std::string& format, Engine& engine) {
  const std::string layout =
      fmt::format("#set page(width: auto, height: auto, margin: 0pt)\n#image(\"{}\")", name);
  return run_typst({{"main.typ", layout}, {name, bytes}}, {"--format=" + format, "--ppi=192"},
                   engine);
}

// typst tells the number only when it is asked for a page that is not there.
std::size_t count_pages(const std::string& pdf, Engine& engine) {
  const ToolRun run =
      compile_typst({{"main.typ", R"(#image("a.pdf", page: 1000000))"}, {"a.pdf", pdf}},
                    {"--format=pdf"}, engine);
  const auto hint = find_match(R"(only[ ]has[ ](\d+))", run.errors);
  if (!hint) explain_typst_failure(run);
  return std::stoul((*hint)[1]);
}

}  // namespace judge
