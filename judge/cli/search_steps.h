#pragma once

#include "judge/cli/session.h"
#include "judge/report/commands/stress.h"

// What `stress`, `mutate`, `harden` and `try --against` share on the command line.
namespace judge {

void require_sensible_seconds(double seconds);

void warn_of_limitation(const Search& search);

// Saves the tests, and then makes and locks them. Returns their names.
std::vector<std::string> add_tests(Session& session, const Problem& problem, const Suite& suite,
                                   const std::string& prefix, const std::vector<NewTest>& tests);

// Prints it, and gives the exit code.
Exit present_stress(Session& session, const StressReport& report);

}  // namespace judge
