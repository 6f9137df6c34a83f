#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/cli/session.h"
#include "judge/report/style.h"
#include "judge/search/lanes.h"
#include "judge/search/new_tests.h"

// What `stress`, `mutate` and `harden` share on the command line.
namespace judge {

void require_sensible_seconds(double seconds);

// The tests as they are now. Drift and empty groups are only warnings: they are what an unfinished
// problem looks like, and a search is a way to finish it. `saves` needs a problem that can be
// written to.
Prepared prepare_for_search(Session& session, const Problem& problem, bool saves);

// Makes and locks the tests that have been added since the problem was loaded.
void lock_new_tests(Session& session, const Problem& problem,
                    const std::vector<std::string>& saved);

// `save_tests`, and then that.
std::vector<std::string> add_tests(Session& session, const Problem& problem, const Suite& suite,
                                   const std::string& prefix, const std::vector<NewTest>& tests);

// The input, both outputs and the cause. An input too long to show is kept in a file.
void write_counterexample(Terminal& terminal, const Counterexample& counterexample, Cache& cache);

nlohmann::ordered_json counterexample_json(const Counterexample& counterexample);

}  // namespace judge
