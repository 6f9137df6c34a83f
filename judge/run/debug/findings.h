#pragma once

#include "judge/run/debug/own_code.h"

// Chooses, from all that a debug run reported, what explains a failure.
namespace judge {

// One run of a debug build. Its frames have been looked up.
struct DebugRun {
  std::vector<DebugEvent> events;
  bool ran_out_of_time = false;
  bool ran_out_of_memory = false;

  bool has_finished() const { return !ran_out_of_time && !ran_out_of_memory; }
};

// For a program whose usual build has room enough. A debug build needs more stack and more memory,
// so running out of either becomes a limit rather than a fault.
void excuse_exhaustion(DebugRun& run);

bool is_over_a_limit(Verdict verdict);

// What ended the run, or else the first undefined behaviour. Other faults become its warnings.
std::optional<Diagnosis> find_fault(const DebugRun& run, const OwnCode& code);

// As `find_fault`, but a program that passed a limit is explained by where it was at the time.
std::optional<Diagnosis> explain(Verdict verdict, const Limits& limits, const DebugRun& run,
                                 const OwnCode& code);

// Adds the few warnings that are nearest to the fault. Without a fault, the first stands for it.
std::optional<Diagnosis> with_warnings(std::optional<Diagnosis> diagnosis,
                                       std::vector<SourceNote> warnings);

}  // namespace judge
