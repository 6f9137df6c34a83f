#include "judge/search/mutate/mutant_tester.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "judge/base/error.h"

namespace judge {
namespace {

// After so many stalls, a cheap failure on another test is no longer likely.
constexpr int max_stalls = 4;

}  // namespace

MutantTester::MutantTester(Engine& engine, const Oracle& oracle, const Suite& suite,
                           const Program& original)
    : oracle_(oracle), suite_(suite), usual_(suite.tests.size()), kills_(suite.tests.size()) {
  engine.executor.for_each(suite.tests.size(), [&](std::size_t test, Worker& worker) {
    const TestResult result = oracle.run(original, suite.tests[test], worker);
    usual_[test] = result;
    if (!is_failure(result.verdict)) return;
    throw DataError(fmt::format(
        "{} gets {} on {} even unchanged, so its mutants would show nothing: {}", original.name(),
        code_of(result.verdict), suite.tests[test].label.name, result.message));
  });
}

MutantTester::Passage MutantTester::run_briefly(const Program& mutant, Worker& worker) {
  int stalls = 0;
  for (const std::size_t test : likely_killers_first()) {
    const double headroom = oracle_.early_stop(mutant, usual_[test].cpu_ms);
    const TestResult result = oracle_.run(mutant, suite_.tests[test], worker, headroom);
    if (result.verdict == Verdict::accepted && !loses_credit(result, test)) continue;
    if (result.verdict != Verdict::time_limit) return note_kill(test);
    if (++stalls == max_stalls) break;
  }
  return stalls > 0 ? Passage::stalled : Passage::survived;
}

MutantTester::Passage MutantTester::run_in_full(const Program& mutant, Worker& worker) {
  for (const std::size_t test : likely_killers_first()) {
    const TestResult result = oracle_.run(mutant, suite_.tests[test], worker, 1.02);
    if (is_failure(result.verdict) || loses_credit(result, test)) return Passage::killed;
  }
  return Passage::survived;
}

std::vector<std::size_t> MutantTester::likely_killers_first() {
  std::vector<std::size_t> order(usual_.size());
  std::iota(order.begin(), order.end(), 0);
  const std::lock_guard lock(mutex_);
  const auto promise = [&](std::size_t test) {
    return (kills_[test] + 0.2) / (usual_[test].cpu_ms + 1);
  };
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return promise(a) > promise(b); });
  return order;
}

bool MutantTester::loses_credit(const TestResult& result, std::size_t test) const {
  return oracle_.earnings().earns_less(result, usual_[test]);
}

MutantTester::Passage MutantTester::note_kill(std::size_t test) {
  const std::lock_guard lock(mutex_);
  ++kills_[test];
  return Passage::killed;
}

}  // namespace judge
