#pragma once

#include "judge/problem/testdata/prepare.h"
#include "judge/review/reviewer.h"
#include "judge/verify/solution_runs.h"

namespace judge {

// The head's solutions to one problem, as they are judged on the base's tests.
struct ProposedSolutions {
  Problem problem;            // What they are read with.
  std::vector<Solution> all;  // One that the base has too keeps the base's promise.
  std::set<std::string> changed;
};

std::vector<Solution> removed_solutions(const Problem& base, const Problem& merged);

// Runs one problem's solutions on the base and as merged, in whatever format it is.
class ProblemReview {
 public:
  // `name` is an id or a package's path. `folder` is where the problem's root is in the copies.
  ProblemReview(Reviewer& reviewer, std::string name, fs::path folder, const Problem& in_base)
      : reviewer_(reviewer),
        name_(std::move(name)),
        folder_(std::move(folder)),
        in_base_(in_base) {}

  // The base's problem, made once.
  const Prepared& before();

  // A limit that is inferred from the accepted solutions moves with them. This has the changed ones
  // judged by the new one, and describes it; empty if it stays.
  std::string adopt_inferred_limit(const Problem& merged);

  // Holds each changed solution to its promise, on the base's tests.
  void judge_changed(const ProposedSolutions& proposed);

  // For a problem whose tests, tools or settings change: finds whose score moves, and holds every
  // solution to its promise once merged.
  void judge_merged(const Problem& merged, const ProposedSolutions& proposed,
                    std::vector<std::string> changes);

  // For a problem that is its own base: its tests must be sound, and all its solutions are judged.
  void judge_as_new(const ProposedSolutions& proposed);

 private:
  Prepared prepare_copy(const Problem& problem, bool validates) const;
  const Prepared& after(const Problem& merged);
  void remark_on_tests(const Problem& merged, bool has_base);
  void remark_on_promises(const SolutionRuns& after, const SolutionRuns& before,
                          const ProposedSolutions& proposed);
  void remark_on_removed(const Problem& merged);
  std::string safely_worded(const std::string& reason, const Result& result) const;
  std::string path_of(const Result& result) const;

  Reviewer& reviewer_;
  std::string name_;
  fs::path folder_;
  const Problem& in_base_;
  std::optional<Prepared> before_;
  std::optional<Prepared> after_;
  std::optional<double> inferred_limit_s_;
  std::map<std::string, std::size_t> failures_;  // Of changed solutions: where the remark is.
};

}  // namespace judge
