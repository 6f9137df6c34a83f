#include "judge/formats/convert/read_back.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/base/text.h"
#include "judge/formats/catalog/formats.h"
#include "judge/problem/testdata/prepare.h"
#include "judge/run/toolchain/languages.h"
#include "judge/scoring/grading.h"
#include "judge/scoring/submissions.h"

namespace judge {
namespace {

// The draft's folder means nothing to the user.
std::string without_root(const std::string& message, const Problem& package) {
  return replace_all(message, shown(package.origin.root) + "/", "");
}

void require_same_totals(const PackageDraft& draft, const Problem& package) {
  ScoringCopy copy{.scoring = package.scoring, .full_points = draft.full_points};
  for (const TestSpec& test : package.data.tests)
    copy.origins.push_back(
        draft.inputs.at(std::get<fs::path>(test.input).lexically_relative(package.origin.root)));
  if (!give_same_totals(draft.suite, draft.full_points > 0 ? Credit::points : draft.credit, copy))
    draft.refuse("its groups score in a way that the format cannot say");
}

// This builds the adapters and the stubs, and shows that they work.
void run_reference(PackageDraft& draft, const Problem& package) {
  Engine& engine = draft.engine;
  const Languages& languages = engine.toolchain.languages();
  const ProgramPath& reference = draft.problem.jury.reference;
  const Prepared prepared = prepare(package, engine, {.validates = true});
  const Suite& suite = prepared.suite;
  if (!prepared.faults.empty())
    draft.warn("in the package, " + without_root(prepared.faults.front(), package));
  if (reference.path.empty() || package.jury.reference.path.empty() || suite.task.is_output_only())
    return;
  for (const ProgramPath* const program : {&reference, &package.jury.reference}) {
    if (!engine.toolchain.is_installed(language_of(*program, languages).value_or(""))) return;
  }
  const Result here =
      grade(engine, draft.suite, {submission_of(reference, draft.problem, languages)}).front();
  const Result there =
      grade(engine, suite, {submission_of(package.jury.reference, package, languages)}).front();
  if (!has_full_marks(here) || std::abs(here.score.value_or(0) - there.score.value_or(-1)) < 1e-6)
    return;
  const auto failed = std::ranges::find_if(there.tests, is_failure, &TestResult::verdict);
  const std::string outcome = fmt::format(
      "in the package, {} gets {} and {} of {} points",
      package.jury.reference.path.lexically_relative(package.origin.root).native(),
      code_of(there.verdict), format_score(there.score.value_or(0)), format_score(there.max_score));
  // The limits there may be tighter, which is no fault of the package.
  if (there.verdict == Verdict::time_limit || there.verdict == Verdict::memory_limit)
    return draft.warn(outcome);
  draft.refuse(
      outcome + "\n" +
      without_root(failed != there.tests.end() ? failed->message : there.message, package));
}

}  // namespace

void read_back(PackageDraft& draft, bool runs_reference) {
  Problem package;
  package.id = draft.root.filename();
  package.origin.argument = "the package";
  package.origin.root = fs::canonical(draft.root);
  try {
    load_package(package, package.origin.root);
  } catch (const UsageError& error) {
    draft.refuse("judge cannot read what it wrote: " + without_root(error.what(), package));
  }
  require_same_totals(draft, package);
  try {
    if (runs_reference) run_reference(draft, package);
  } catch (const ToolError& error) {
    draft.refuse("in the package, " + without_root(error.what(), package));
  }
}

}  // namespace judge
