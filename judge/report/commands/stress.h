#pragma once

#include "judge/cli/session.h"
#include "judge/search/stress/stress.h"

// What `stress` and `try --against` share.
namespace judge {

struct StressReport : StressOutcome {
  std::string submission;
  std::uint64_t seed = 0;
  std::string saved_as{};
};

// One that does not compile is a DataError.
Program build_suspect(Engine& engine, const Source& source);

// Does nothing if there is none.
void diagnose_counterexample(Engine& engine, const Suite& suite, const Oracle& oracle,
                             const Source& source, StressOutcome& outcome);

// Prints it, and gives the exit code.
Exit present_stress(Session& session, const StressReport& report, const Oracle& oracle);

}  // namespace judge
