#include "judge/search/harden/hardening.h"

#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/base/hash.h"
#include "judge/run/toolchain/languages.h"
#include "judge/run/toolchain/sources.h"
#include "judge/search/harden/group_hardener.h"

namespace judge {
namespace {

bool is_accepted(const Solution& solution) {
  const auto demands_all = [](const Expectation& expectation) {
    return expectation.permitted == std::set{Verdict::accepted} && !expectation.tests;
  };
  return std::ranges::any_of(solution.expectations, demands_all) &&
         std::ranges::none_of(solution.expectations, &Expectation::partial_score);
}

// But for the reference, which the oracle runs.
std::vector<Source> accepted_sources(const Problem& problem, Toolchain& toolchain,
                                     std::vector<std::string>& notes) {
  std::vector<Source> sources;
  for (const Solution& solution : problem.jury.solutions) {
    if (!is_accepted(solution) || solution.program.path == model_solution(problem).path) continue;
    const auto language = language_of(solution.program, toolchain.submission_languages());
    if (language && toolchain.is_installed(*language)) {
      sources.push_back(load_solution(solution.program, problem.source_rules(),
                                      toolchain.submission_languages()));
    } else {
      notes.push_back(solution.name + " was not run: its language is not installed");
    }
  }
  return sources;
}

// In the order of the groups, which as a rule goes from the narrowest to the widest.
std::vector<Scope> scopes_of(const Problem& problem, const Suite& suite,
                             std::vector<std::string>& notes) {
  std::vector<Scope> scopes;
  for (const Group* group : shown_groups(suite.scoring)) {
    if (!group->counts || group->points == 0) continue;
    if (!group->name_patterns.empty()) {
      notes.push_back(fmt::format(
          "the group {} lists its tests by name; add to that list the new tests that belong there",
          group->name));
      if (!takes_new_inputs(*group)) continue;
    }
    Scope scope = scope_of_group(problem, suite, group->name);
    const auto is_alike = [&](const Scope& other) {
      return describe(other.when) == describe(scope.when) && other.calls == scope.calls;
    };
    // The later one's tests show more of what is allowed.
    std::erase_if(scopes, is_alike);
    scopes.push_back(std::move(scope));
  }
  if (scopes.empty()) scopes.push_back(whole_scope(problem, suite));
  return scopes;
}

}  // namespace

Hardening harden(Engine& engine, const Problem& problem, const Prepared& prepared,
                 const HardenOptions& options) {
  Hardening hardening;
  const std::vector<Source> sources = accepted_sources(problem, engine.toolchain, hardening.notes);
  Lineup lineup;
  for (const TestCase& test : prepared.suite.tests) lineup.known_inputs.insert(test.input.hash);

  double left_s = options.seconds;
  const std::vector<Scope> scopes = scopes_of(problem, prepared.suite, hardening.notes);
  for (std::size_t i = 0; i < scopes.size() && !hardening.counterexample; ++i) {
    // The last group gets a double share, of the time and of the tests.
    const std::size_t shares = scopes.size() - i + (i + 1 < scopes.size() ? 1 : 0);
    const double share_s = left_s / static_cast<double>(shares);
    const Deadline setting_up(0);
    const Search search(engine, problem, prepared,
                        {.oracle = {.scope = scopes[i], .learning_s = share_s / 2},
                         .suspects = sources,
                         .are_suspects_jurys = true});
    const Oracle& oracle = search.oracle();
    if (!oracle.takes_new_inputs()) {
      throw UsageError(fmt::format(
          "{} {}, so it takes no new tests{}", problem.id, oracle.obstacle(),
          oracle.obstacle() != oracle.rules().doubt()
              ? ""
              : ": its tests are too few or too irregular to learn from; write a validator with "
                "validator.h"));
    }
    hardening.is_unchecked |= oracle.is_unchecked();
    if (const std::string& limitation = search.maker().limitation(); i == 0 && !limitation.empty())
      hardening.notes.push_back(limitation);
    const double part = (i + 1 < scopes.size() || i == 0 ? 1.0 : 2.0) /
                        static_cast<double>(scopes.size() + (scopes.size() > 1 ? 1 : 0));
    const HardenOptions own{
        .seconds = options.seconds * part,
        .seed = options.seed + i,
        .max_tests = (options.max_tests - hardening.proposals.size() + shares - 1) / shares};
    const double learning_s = oracle.rules().learning_spent_s();
    hardening.is_complete &= learning_s < share_s / 2;
    const double used_s = setting_up.spent_s();
    const Deadline deadline(std::max(share_s - used_s, share_s / 2));
    harden_group(search, problem, own, deadline, lineup, hardening);
    left_s = std::max(0.0, left_s - used_s - deadline.spent_s());
  }
  if (hardening.counterexample) hardening.proposals.clear();
  if (!hardening.counterexample && hardening.proposals.empty() && !hardening.is_complete)
    throw UsageError(
        "no test was found in the time given; a first run also compiles, so run it again, or give "
        "more --seconds");
  if (!hardening.counterexample && hardening.proposals.empty())
    hardening.notes.emplace_back(
        "no legal input was found that is not a test yet; if there are more, write a generator");
  return hardening;
}

}  // namespace judge
