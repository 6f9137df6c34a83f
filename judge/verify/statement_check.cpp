#include "judge/verify/statement_check.h"

#include "judge/base/text.h"
#include "judge/problem/statement/statement.h"

namespace judge {

Check check_statement(const Problem& problem, const Suite& suite) {
  const std::size_t samples = std::ranges::count_if(problem.data.tests, &TestSpec::is_sample);
  Check check{"statement", count_of(samples, "sample")};
  if (problem.statement.translations.size() > 1)
    check.summary += ", " + count_of(problem.statement.translations.size(), "language");
  if (problem.statement.translations.empty() && !fs::exists(problem.statement.path))
    check.add(Check::Status::warning, "there is no statement");
  if (samples == 0 && problem.task.interactor() == nullptr)
    check.add(Check::Status::warning, "contestants get no sample");
  for (const Translation& translation : problem.statement.translations) {
    if (!translation.is_markdown()) continue;
    const StatementFaults faults = find_faults(problem, suite, translation);
    for (const std::string& error : faults.errors) check.add(against_advice(problem.policy), error);
    // A package's statement was written for another tool, which may well show it rightly.
    if (!problem.policy.enforces_advice) continue;
    for (const std::string& warning : faults.warnings) check.add(Check::Status::warning, warning);
  }
  return check;
}

}  // namespace judge
