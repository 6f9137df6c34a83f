#include "judge/run/debug/debug_build.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/run/sandbox/child.h"

namespace judge {
namespace {

constexpr Limits lookup_limits{.time_s = 20, .memory_mib = 2048, .output_mib = 64};

Source in_debug_language(Source source, DebugLevel level, Toolchain& toolchain) {
  const Language language =
      debug_language(language_named(source.language, toolchain.languages()), level);
  toolchain.add_variant(language);
  source.language = language.id;
  return source;
}

Build build_or_throw(Engine& engine, const Source& source) {
  Build build =
      engine.executor.run([&](Worker& worker) { return engine.toolchain.build(source, worker); });
  if (build.program) return build;
  throw ToolError("its debug build does not compile:\n" + head_of(build.complaint, 8, 800));
}

// addr2line gives each address, and then its place, and the place of each call that was inlined.
std::map<std::uint64_t, std::vector<Frame>> parse_places(std::string_view output) {
  std::map<std::uint64_t, std::vector<Frame>> places;
  std::uint64_t address = 0;
  for (const std::string_view line : lines_of(output)) {
    if (line.starts_with("0x")) {
      address = std::strtoull(std::string(line).c_str(), nullptr, 16);
    } else if (std::optional<Frame> frame = frame_at(line)) {
      places[address].push_back(std::move(*frame));
    }
  }
  return places;
}

}  // namespace

DebugBuild::DebugBuild(Engine& engine, const Source& source, DebugLevel level)
    : source_(in_debug_language(source, level, engine.toolchain)),
      build_(build_or_throw(engine, source_)),
      code_(source_, build_.staged_units) {}

DebugRun DebugBuild::read(const ActionResult& run, Verdict verdict, Worker& worker) const {
  const Termination end = run.outcome.termination;
  const auto parse = has_debug_checks(program().language()) ? native_events : traced_events;
  DebugRun found{parse(run.errors.text()), end == Termination::cpu_limit,
                 end == Termination::memory_limit};
  if (verdict == Verdict::accepted || verdict == Verdict::wrong_answer) excuse_exhaustion(found);
  look_up_addresses(found.events, worker);
  for (DebugEvent& event : found.events) {
    event.message = program().with_own_name(std::move(event.message));
    for (Frame& frame : event.frames)
      frame.file = replace_all(program().without_folder(frame.file), "{dir}", ".");
  }
  return found;
}

// In the sandbox, because a program's author decides what is in its debug information.
void DebugBuild::look_up_addresses(std::vector<DebugEvent>& events, Worker& worker) const {
  std::set<std::uint64_t> addresses;
  for (const DebugEvent& event : events) {
    for (const Frame& frame : event.frames) addresses.insert(frame.address);
  }
  addresses.erase(0);
  if (addresses.empty()) return;
  const std::optional<fs::path> tool = find_on_path("addr2line");
  if (!tool) throw ToolError("addr2line is not on PATH; install binutils");
  Command command = program().command(lookup_limits);
  command.arguments = {fs::canonical(*tool), "-a", "-i", "-e", command.arguments.front()};
  const RunResult run =
      worker.runner(SandboxPolicy::tool, program().is_trusted())
          .run(command, memory_file(fmt::format("{:#x}\n", fmt::join(addresses, "\n"))));
  if (!run.outcome.exited_with(0))
    throw ToolError("addr2line " + describe(run.outcome, command.limits));

  auto places = parse_places(read_all(run.output));
  for (DebugEvent& event : events) {
    for (const Frame& frame : std::exchange(event.frames, {})) {
      if (frame.address == 0) event.frames.push_back(frame);
      std::ranges::copy(places[frame.address], std::back_inserter(event.frames));
    }
  }
}

}  // namespace judge
