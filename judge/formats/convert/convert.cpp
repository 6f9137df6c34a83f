#include "judge/formats/convert/convert.h"

#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/formats/convert/features.h"
#include "judge/formats/convert/omissions.h"
#include "judge/formats/convert/proof.h"
#include "judge/formats/writing/subtasks.h"
#include "judge/problem/testdata/validation.h"

namespace judge {
namespace {

// Each format gives validators other arguments, so they must do without.
void choose_validators(PackageDraft& draft, const std::vector<Tool>& tools) {
  const bool had_arguments = draft.has_validator_arguments();
  for (const Tool& tool : tools) {
    if (had_arguments && !accepts_every_test(tool, draft.problem, draft.suite, draft.engine)) {
      draft.leave_out(tool.source.name, "it needs arguments that it would not get");
    } else {
      draft.validators.push_back(tool);
    }
  }
}

// What the problem or the protocol declares, or the jury's runs show.
std::optional<Credit> known_credit(const PackageDraft& draft) {
  const Tool* const judge = draft.suite.task.last_judge();
  if (judge == nullptr || ignores_credit(draft.suite.scoring)) return Credit::none;
  if (judge->credit.kind) {
    const Tool* const interactor = draft.suite.task.interactor();
    return std::max(judge->credit.kind,
                    interactor != nullptr ? interactor->credit.kind : std::nullopt);
  }
  if (judge->protocol == Protocol::cms) return Credit::share;
  const Credit seen = draft.jury_results.credit();
  return seen != Credit::none ? std::optional(seen) : std::nullopt;
}

PackageDraft written_with(Credit credit, PackageDraft draft, bool runs_solutions) {
  draft.credit = credit;
  find_subtasks(draft);
  if (draft.subtasks.empty()) draft.refuse("it has no tests that count");
  require_features(draft);
  for (const fs::path& earlier : list_folder(draft.root, Hidden::include)) fs::remove_all(earlier);
  draft.target.write(draft);
  warn_of_omissions(draft);
  prove_scores(draft, runs_solutions);
  return draft;
}

// Whether the format would have to make it a problem with scores, only to leave room for credit.
bool would_be_pass_fail(PackageDraft draft) {
  find_subtasks(draft);
  return draft.target.holds(Feature::pass_fail) && is_pass_fail(draft);
}

// The result passes on whatever credit the checker may give, unless that would cost it a kind of
// problem or a way of scoring. Then it has none, unless the proof finds some.
PackageDraft written_for_unknown_credit(PackageDraft draft, bool runs_solutions) {
  const Tool& judge = *draft.suite.task.last_judge();
  draft.is_credit_assumed = true;
  const std::string advice = draft.credit_advice();
  const auto without_room = [&]() -> std::optional<PackageDraft> {
    try {
      PackageDraft written = written_with(Credit::none, draft, runs_solutions);
      written.warn(judge.source.name +
                   " gives no solution of the jury partial credit, so the result takes any "
                   "for a judge error" +
                   advice);
      return written;
    } catch (const UsageError&) {
      return std::nullopt;  // The attempt with room names the cause better.
    }
  };
  const bool prefers_none = would_be_pass_fail(draft);
  if (prefers_none) {
    if (const std::optional<PackageDraft> written = without_room()) return *written;
    draft.warn(fmt::format("the result has scores, since {} may give partial credit{}",
                           judge.source.name, advice));
  }
  try {
    return written_with(judge.credit.full_points ? Credit::share : Credit::points, draft,
                        runs_solutions);
  } catch (const UsageError&) {
    if (const auto written = prefers_none ? std::nullopt : without_room()) return *written;
    throw;
  }
}

}  // namespace

std::vector<std::string> convert(const Problem& problem, const Prepared& prepared,
                                 const Conversion& conversion, Engine& engine) {
  JuryResults results(problem, prepared.suite, engine);
  PackageDraft draft{problem,           prepared.suite,    engine,        results,
                     conversion.target, conversion.folder, conversion.id, conversion.ranking};
  choose_validators(draft, prepared.tools.validators);
  const std::optional<Credit> credit = known_credit(draft);
  return credit ? written_with(*credit, draft, conversion.runs_solutions).warnings
                : written_for_unknown_credit(draft, conversion.runs_solutions).warnings;
}

}  // namespace judge
