#pragma once

#include <cstdint>
#include <vector>

#include "judge/base/progress.h"
#include "judge/run/engine/action_cache.h"
#include "judge/run/toolchain/toolchain.h"

namespace judge {

// The means to build and run programs, shared by all the work of one command. A function that takes
// an Engine brings jobs to its executor; one that takes a Worker is a step of such a job.
struct Engine {
  struct Options {
    Languages languages;
    std::vector<SandboxLevel> levels;  // As for Sandbox.
    std::size_t workers = 1;
    fs::path cache_folder;
    std::int64_t cache_bytes = 2048 * mebibyte;
    bool reuses_runs = false;
    MakeRunner make_runner = make_helper_runner;
  };

  Engine(Options options, Progress& observer)
      : progress(observer),
        grading(options.reuses_runs ? Caching::reuse : Caching::record),
        cache(options.cache_folder, options.cache_bytes),
        actions(cache),
        sandbox(std::move(options.levels), observer, std::move(options.make_runner)),
        toolchain(std::move(options.languages), cache, sandbox.secrets()),
        executor(sandbox, options.workers) {}

  // One of a problem's own programs, for which a compile error is a ToolError.
  Program build_tool(const Source& source) {
    return executor.run([&](Worker& worker) { return toolchain.build_tool(source, worker); });
  }

  Progress& progress;
  const Caching grading;  // For the runs that give verdicts.
  Cache cache;
  ActionCache actions;
  Sandbox sandbox;
  Toolchain toolchain;
  Executor executor;
};

}  // namespace judge
