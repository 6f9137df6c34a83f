#include "judge/formats/convert/convert.h"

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

// The tool whose word on an output is the last; none for the built-in checker.
const Tool* last_judge_of(const Task<Tool>& task) {
  return task.checker ? &*task.checker : task.interactor();
}

// What the problem declares, or the jury's runs show.
std::optional<Credit> known_credit(const PackageDraft& draft) {
  const Tool* const judge = last_judge_of(draft.suite.task);
  if (judge == nullptr || ignores_credit(draft.suite.scoring)) return Credit::none;
  if (judge->credit.kind) {
    const Tool* const interactor = draft.suite.task.interactor();
    return std::max(judge->credit.kind,
                    interactor != nullptr ? interactor->credit.kind : std::nullopt);
  }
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
  const Tool& judge = *last_judge_of(draft.suite.task);
  draft.is_credit_assumed = true;
  PackageDraft without = draft;
  without.warn(judge.source.name +
               " gives no solution of the jury partial credit, so the result has no place for any" +
               (draft.problem.origin.workspace
                    ? R"(; say what it may give with "credit" in config.json)"
                    : ""));
  const auto with_room = [&] {
    return written_with(judge.credit.full_points ? Credit::share : Credit::points, draft,
                        runs_solutions);
  };
  const auto without_room = [&] { return written_with(Credit::none, without, runs_solutions); };
  const bool prefers_none = would_be_pass_fail(draft);
  try {
    return prefers_none ? without_room() : with_room();
  } catch (const UsageError&) {
    return prefers_none ? with_room() : without_room();
  }
}

}  // namespace

std::vector<std::string> convert(const Problem& problem, const Prepared& prepared,
                                 const Conversion& conversion, Engine& engine) {
  JuryResults results(problem, prepared.suite, engine);
  PackageDraft draft{problem,           prepared.suite,    engine,       results,
                     conversion.target, conversion.folder, conversion.id};
  choose_validators(draft, prepared.tools.validators);
  const std::optional<Credit> credit = known_credit(draft);
  return credit ? written_with(*credit, draft, conversion.runs_solutions).warnings
                : written_for_unknown_credit(draft, conversion.runs_solutions).warnings;
}

}  // namespace judge
