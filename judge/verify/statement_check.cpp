#include "judge/verify/statement_check.h"

#include "judge/base/text.h"
#include "judge/problem/statement/statement.h"
#include "judge/problem/statement/tools.h"

namespace judge {

Check check_statement(Engine& engine, const Problem& problem, const Suite& suite) {
  const std::size_t samples = std::ranges::count_if(problem.data.tests, &TestSpec::is_sample);
  Check check{"statement", count_of(samples, "sample")};
  if (problem.statement.translations.size() > 1)
    check.summary += ", " + count_of(problem.statement.translations.size(), "language");
  if (std::ranges::any_of(problem.statement.translations, &Translation::is_source) &&
      missing_pandoc())
    check.summary += " (only names are checked without pandoc)";
  if (problem.statement.translations.empty() && !fs::exists(problem.statement.path))
    check.add(Check::Status::warning, "there is no statement");
  if (samples == 0 && problem.task.interactor() == nullptr)
    check.add(Check::Status::warning, "contestants get no sample");
  for (const Translation& translation : problem.statement.translations) {
    if (!translation.is_source()) continue;
    const StatementFaults faults = find_faults(problem, suite, translation, engine);
    for (const std::string& error : faults.errors) check.add(against_advice(problem.policy), error);
    // A package's statement was written for another tool, which may well show it rightly.
    if (!problem.policy.enforces_advice) continue;
    for (const std::string& warning : faults.warnings) check.add(Check::Status::warning, warning);
  }
  return check;
}

}  // namespace judge
