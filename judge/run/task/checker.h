#pragma once

#include <string>
#include <vector>

#include "judge/model/suite.h"
#include "judge/run/engine/engine.h"
#include "judge/run/task/checker_result.h"

namespace judge {

// How checkers and interactors are called, and what their runs mean.

// A built checker or interactor.
class JuryProgram {
 public:
  JuryProgram(Engine& engine, const Tool& tool, const Limits& limits);

  // The run that checks `output`. Without one, an interactor's.
  Action action(const TestCase& test, const DataFile* output) const;

  // The run of a manager.
  Action action(const TestCase& test, int copies, Connection connection) const;

  // What a finished run of such an action means.
  CheckerResult read(const Action& action, const ActionResult& run) const;

  // What an interactor wrote for a checker.
  static DataFile log_of(const ActionResult& run);

  // False if the way that it ended shows that it rejected or failed.
  bool may_have_accepted(const Outcome& outcome) const;

 private:
  bool gave_verdict(const ActionResult& run) const;

  Program program_;
  Protocol protocol_;
  CreditRule credit_;
  Limits limits_;
};

// The built-in checker, from the files' current positions.
CheckerResult compare_files(const Fd& answer, const Fd& output, const CompareOptions& options);

}  // namespace judge
