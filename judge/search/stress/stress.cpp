#include "judge/search/stress/stress.h"

#include <fmt/format.h>

#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/run/debug/diagnose.h"

namespace judge {
namespace {

constexpr double searching_share = 0.93;
constexpr std::size_t few_tokens = 12;
constexpr double second_search_effort_s = 1;

}  // namespace

StressOutcome stress(const Search& search, const Suspect& suspect, std::uint64_t seed,
                     double seconds, double compiling_s) {
  const Deadline deadline(std::max(seconds - compiling_s, seconds / 2));
  const auto ask = [&](const Question& question) {
    return search.ask(question, Deadline(searching_share * deadline.left_s()));
  };
  // Most mistakes show on a small input at once, and large tests are not to delay that.
  Findings searched =
      ask({.suspects = {suspect}, .seed = seed, .head_start_s = std::min(1.0, seconds / 15)});
  StressOutcome outcome{.counterexample = std::move(searched.counterexamples.front()),
                        .trials = searched.trials,
                        .seconds = deadline.spent_s(),
                        .too_hard = searched.too_hard};
  if (!outcome.counterexample) {
    const bool skips_tests = searched.too_hard > 0;
    if (!skips_tests)
      outcome.tests_not_reached = search.maker().tests().size() - searched.tests_tried;
    return outcome;
  }

  // Shrinking can end in a corner, where no single step helps although a smaller failure exists.
  // And cutting a large input seldom leaves it legal, so a composed one is better to start from.
  Counterexample best = std::move(*outcome.counterexample);
  const auto search_again = [&] {
    if (words_of(head_of(best.input, 1000, 1000)).size() <= few_tokens && best.input.size() < 1000)
      return;
    if (best.result.verdict == Verdict::time_limit || !search.oracle().takes_new_inputs()) return;
    searched = ask({.suspects = {suspect},
                    .seed = ~seed,
                    .max_effort_s = second_search_effort_s,
                    .max_bytes = std::ssize(best.input) / 4});
    std::optional<Counterexample>& other = searched.counterexamples.front();
    if (!other || other->input == best.input || other->result.verdict == Verdict::time_limit)
      return;
    other = search.shrunk(std::move(*other), suspect, deadline);
    if (other->input.size() < best.input.size()) best = std::move(*other);
  };
  const bool is_unwieldy = !best.blueprint && best.input.size() > 100 * kibibyte;
  if (is_unwieldy) search_again();
  if (!best.is_minimal) best = search.shrunk(std::move(best), suspect, deadline);
  if (!is_unwieldy) search_again();
  best.is_unvalidated = search.oracle().is_unchecked() &&
                        std::ranges::count(search.maker().tests(), sha256(best.input),
                                           [](auto* test) { return test->input.hash; }) == 0;
  outcome.counterexample = std::move(best);
  return outcome;
}

bool is_meant_to_be_slow(const fs::path& file, const Problem& problem) {
  return std::ranges::any_of(problem.jury.solutions, [&](const Solution& solution) {
    std::error_code missing;
    return fs::equivalent(solution.program.path, file, missing) &&
           std::ranges::any_of(solution.expectations, [](const Expectation& expectation) {
             return expectation.permitted.contains(Verdict::time_limit) && !expectation.tests;
           });
  });
}

std::vector<NewTest> tests_asked_for(const Counterexample& found, const Program& program,
                                     const Problem& problem, const Search& search) {
  // A saved test gets the reference's answer, which a search against another solution has not seen.
  if (Engine& engine = search.engine(); search.oracle().is_against()) {
    const Program reference = engine.build_tool(reference_source(problem, engine));
    const auto fails = [&](Worker& worker) {
      return search.oracle().failure_on(reference, found.input, worker).has_value();
    };
    if (engine.executor.run(fails)) {
      engine.progress.warn(fmt::format(
          "the input is not saved, since the reference {} fails on it too; mend that first",
          reference.name()));
      return {};
    }
  }
  const Verdict verdict = found.result.verdict;
  const fs::path name = program.name();
  const std::string result(is_failure(verdict) ? code_of(verdict) : "partial credit");
  return {{.input = found.input,
           .description = fmt::format("{} got {} on this.", name.filename().native(), result),
           .title = fmt::format("{}; {}", name.stem().native(), result),
           .is_unvalidated = found.is_unvalidated}};
}

void diagnose_counterexample(Engine& engine, const Suite& suite, const Oracle& oracle,
                             const Source& source, StressOutcome& outcome) {
  if (!outcome.counterexample) return;
  Counterexample& found = *outcome.counterexample;
  const auto own = std::ranges::find(suite.tests, sha256(found.input),
                                     [](const TestCase& test) { return test.input.hash; });
  const std::optional<TestCase> test =
      own != suite.tests.end() ? *own : engine.executor.run([&](Worker& worker) {
        return oracle.make_test(found.input, worker);
      });
  if (test) found.result.diagnosis = diagnose(engine, suite, source, *test, found.result);
}

}  // namespace judge
