#pragma once

#include <functional>

#include "judge/model/changes.h"
#include "judge/model/problem.h"
#include "judge/review/proposal.h"
#include "judge/run/engine/engine.h"

// Judges the solutions that a branch changes by the base's problems, and holds every solution of a
// problem that it changes to its promise.
namespace judge {

struct Remark {
  // `unjudged` is the fault of the base or of the machine, and not the head's.
  enum class Status { passed, ignored, removed, warning, failed, unjudged };

  Status status;
  std::string subject;  // A path from the top of what is reviewed, or a problem's id.
  std::string message;
};

std::string_view name_of(Remark::Status status);

// A problem whose tests, tools or settings the head changes.
struct ChangedProblem {
  std::string id;
  std::vector<std::string> changes;
  // What its solutions get by the base's problem, and by the head's. Empty if that is not known.
  std::vector<Mark> before{};
  std::vector<Mark> after{};
};

struct Review {
  std::vector<Remark> remarks;
  std::vector<Result> results;  // Of the changed solutions.
  std::vector<ChangedProblem> problems;

  std::size_t count(Remark::Status status) const {
    return std::ranges::count(remarks, status, &Remark::status);
  }
};

struct ReviewOptions {
  bool hides_tests = false;
  bool judges_new_problems = false;      // By the head's own tests. Otherwise their solutions fail.
  std::function<void(Problem&)> adjust;  // Applied to each problem once it is loaded.
  // A shell line that scores a submission on a problem.
  std::function<std::string(const std::string&, const std::string&)> command_for;
};

// The engine must have the base's languages, and no level without a sandbox.
Review review(const Proposal& proposal, Engine& engine, const ReviewOptions& options);

}  // namespace judge
