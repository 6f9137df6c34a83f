#pragma once

#include "judge/run/debug/debug_language.h"
#include "judge/run/debug/findings.h"
#include "judge/run/engine/engine.h"

namespace judge {

// A program built for debugging, which knows how to read its own runs. Any thread may call it.
class DebugBuild {
 public:
  // One that does not compile is a ToolError.
  DebugBuild(Engine& engine, const Source& source, DebugLevel level);

  // Building this gives the same program.
  const Source& source() const { return source_; }
  const Program& program() const { return build_.program.value(); }
  const OwnCode& code() const { return code_; }
  std::vector<SourceNote> warnings() const { return serious_warnings(build_.warnings, code_); }

  // `verdict` is what the usual build got.
  DebugRun read(const ActionResult& run, Verdict verdict, Worker& worker) const;

 private:
  void look_up_addresses(std::vector<DebugEvent>& events, Worker& worker) const;

  Source source_;
  Build build_;
  OwnCode code_;
};

}  // namespace judge
