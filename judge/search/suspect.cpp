#include "judge/search/suspect.h"

namespace judge {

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
