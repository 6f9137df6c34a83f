#pragma once

#include "judge/model/task.h"
#include "judge/run/engine/engine.h"
#include "judge/run/toolchain/search_build.h"

namespace judge {

// A program that a search runs.
struct Suspect {
  Program program;
  // A quicker build, which picks out the inputs that are worth an ordinary run.
  std::optional<Program> probe{};
  bool may_time_out = false;  // It is known to be slow, so a timeout shows nothing.
};

// A user's program, for which a compile error is a DataError.
Program build_suspect(Engine& engine, const Source& source);

// None where the language or the task allows no fork server, or if that build fails.
std::optional<Program> build_probe(Source source, SearchBuild kind, const Task<Tool>& task,
                                   Toolchain& toolchain, Worker& worker);

// The source's ordinary build, with its traced probe if it can have one.
Suspect traced(Program program, const Source& source, const Task<Tool>& task, Engine& engine);

}  // namespace judge
