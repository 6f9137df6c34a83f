#pragma once

#include "judge/run/debug/debug_build.h"
#include "judge/run/task/task_runner.h"

// Explains failures by running them again in a debug build. Nothing here changes a verdict: if it
// fails, that is only a warning.
namespace judge {

// Null if nothing was found. An accepted `result` is searched for undefined behaviour.
std::shared_ptr<const Diagnosis> diagnose(Engine& engine, const Suite& suite, const Source& source,
                                          const TestCase& test, const TestResult& result);

enum class DiagnosedTests { all, samples };

// Diagnoses the result's first failure of each verdict.
void add_diagnoses(Engine& engine, const Suite& suite, const Source& source, DiagnosedTests which,
                   Result& result);

// The suite without its tests, and with so many times the time and the memory.
Suite with_more_room(const Suite& suite, const Language& language, double time_factor,
                     std::int64_t memory_factor);

// Runs the solution on the test, and gives each run of `observed`: the solution itself, or the
// checker or the interactor. There is one for each pass and each copy.
struct ObservedTest {
  Verdict verdict;
  std::vector<ActionResult> runs;
};
ObservedTest run_observed(const TaskRunner& runner, const Program& solution, const TestCase& test,
                          const Program& observed, Worker& worker);

}  // namespace judge
