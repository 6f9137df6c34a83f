#pragma once

#include "judge/model/suite.h"
#include "judge/run/engine/engine.h"
#include "judge/scoring/submissions.h"

namespace judge {

struct SolutionRun {
  Solution solution;
  Result result;
};

// Whether it is meant to earn some groups and not others, so that its time matters in each.
bool is_partial(const Solution& solution);

// Its runs are stopped at this × the time limit.
double headroom_for(const Solution& solution, const TimeMargins& margins);

struct SolutionRuns {
  std::vector<SolutionRun> runs;
  std::vector<IgnoredFile> ignored;  // In languages that are unknown or not installed.
};

// Compiles a problem's solutions ahead of their turn, until stopped.
void build_solutions(Engine& engine, const Problem& problem, const std::vector<Solution>& solutions,
                     const std::stop_token& stop);

// Runs them on all tests. Unless `all_tests` is set, one that may be slow is spared once it has
// clearly timed out twice, smallest tests first. It still gets those that an expectation needs.
// Calls with one `series` share their runs, as in GradeOptions.
SolutionRuns run_solutions(Engine& engine, const Problem& problem,
                           const std::vector<Solution>& solutions, const Suite& suite,
                           bool all_tests, const std::string& series = "");

}  // namespace judge
