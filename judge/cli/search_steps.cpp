#include "judge/cli/search_steps.h"

#include <nlohmann/json.hpp>

#include "judge/base/error.h"

namespace judge {

void require_sensible_seconds(double seconds) {
  const bool is_sensible = seconds > 0 && seconds <= 1e7;
  if (!is_sensible) throw UsageError("--seconds must be above 0, and at most 10000000");
}

void warn_of_limitation(const Search& search) {
  const std::string& limitation = search.maker().limitation();
  if (!limitation.empty()) search.engine().progress.warn(limitation);
}

std::vector<std::string> add_tests(Session& session, const Problem& problem, const Suite& suite,
                                   const std::string& prefix, const std::vector<NewTest>& tests) {
  std::vector<std::string> names = save_tests(problem, suite, prefix, tests);
  // One that was a test already is not ours to approve.
  std::set<std::string> added(names.begin(), names.end());
  for (const TestSpec& test : problem.data.tests) added.erase(test.name);
  if (added.empty()) return names;
  prepare(session.project().problem(problem.id), session.engine(),
          {.approves = std::move(added), .allows_empty_groups = true, .warns_of_repairs = false});
  return names;
}

Exit present_stress(Session& session, const StressReport& report) {
  if (session.options().json) {
    session.print_json(stress_json(report));
  } else {
    write_stress(session.terminal(), report, session.engine().cache);
  }
  return report.counterexample ? Exit::fell_short : Exit::success;
}

}  // namespace judge
