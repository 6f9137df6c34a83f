#include "judge/search/suspect.h"

#include <fmt/format.h>

#include "judge/base/error.h"

namespace judge {

Program build_suspect(Engine& engine, const Source& source) {
  Build built = engine.executor.run([&](Worker& worker) {
    worker.level(false);  // Refuses now if it cannot be confined.
    return engine.toolchain.build(source, worker);
  });
  if (!built.program)
    throw DataError(fmt::format("{} does not compile:\n{}", source.name, built.complaint));
  return std::move(*built.program);
}

std::optional<Program> build_probe(Source source, SearchBuild kind, const Task<Tool>& task,
                                   Toolchain& toolchain, Worker& worker) {
  const Standard* const streams = task.standard();
  if (streams == nullptr || !streams->input_file.empty() || !streams->output_file.empty() ||
      !use_search_build(source, kind, toolchain))
    return std::nullopt;
  return toolchain
      .build(source, worker, kind == SearchBuild::served ? Reuse::likely : Reuse::unlikely)
      .program;
}

Suspect traced(Program program, const Source& source, const Task<Tool>& task, Engine& engine) {
  return {std::move(program), engine.executor.run([&](Worker& worker) {
            return build_probe(source, SearchBuild::traced, task, engine.toolchain, worker);
          })};
}

}  // namespace judge
