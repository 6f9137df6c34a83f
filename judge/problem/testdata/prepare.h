#pragma once

#include <string>
#include <vector>

#include "judge/model/suite.h"
#include "judge/problem/testdata/drift.h"
#include "judge/problem/testdata/tools.h"

namespace judge {

struct PrepareOptions {
  enum class Mode {
    sync,    // Write the generated files. Write the lock only if there is none.
    check,   // Write nothing into the project.
    update,  // Write the generated files and the lock.
  };

  Mode mode = Mode::sync;
  std::set<std::string> approves{};  // The lock takes these tests as they are now, and no others.
  bool force = false;      // Run generators and the reference even if their results are cached.
  bool validates = false;  // Even if the problem's policy does not ask for it.
  bool allows_empty_groups = false;  // As an unfinished problem has.
  bool warns_of_repairs = true;      // Of restored files, and of a first lock.
  bool needs_tests = true;           // Not for a caller that brings inputs of its own.
};

// A problem that is ready to be graded on.
struct Prepared {
  ProblemTools tools;
  Suite suite{};                  // As the problem's files now make it, whatever the lock says.
  std::vector<Change> changes{};  // From the lock as it was.
  std::vector<Change> damage{};   // Generated files found altered; restored unless only checking.
  std::vector<std::string> faults{};  // Illegal or suspect tests that did not stop the work.
  bool wrote_files = false;
  bool wrote_lock = false;

  bool has_drifted() const { return !changes.empty() && !wrote_lock; }

  // What has drifted, and the one command that accepts it.
  std::string describe_drift() const;

  // For giving scores: drift from the lock is a DataError.
  void require_locked() const;
};

// Generates, validates, answers and groups a problem's tests, brings its workspace up to date, and
// infers its time limit if it gives none. A failure leaves the problem's data as it was.
Prepared prepare(const Problem& problem, Engine& engine, const PrepareOptions& options = {});

}  // namespace judge
