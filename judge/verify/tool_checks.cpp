#include "judge/verify/tool_checks.h"

#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/run/task/task_runner.h"
#include "judge/search/inputs/token_grid.h"
#include "judge/verify/corruptions.h"
#include "judge/verify/probes.h"

namespace judge {
namespace {

std::vector<Probe> probes_of(
    const Suite& suite, DataFile TestCase::*part,
    const std::function<std::vector<Corruption>(const std::string&)>& corrupt) {
  std::vector<Probe> probes;
  std::map<std::string, std::size_t> positions;
  for (const std::size_t test : tests_to_corrupt(suite, part)) {
    for (Corruption& corruption : corrupt((suite.tests[test].*part).text())) {
      const auto [position, is_new] = positions.emplace(corruption.damage, probes.size());
      if (is_new) probes.emplace_back();
      probes[position->second].cases.emplace_back(test, std::move(corruption));
    }
  }
  return probes;
}

NumericEnds numeric_ends(const Suite& suite) {
  constexpr std::int64_t enough = 64;
  NumericEnds ends{true, true};
  for (const TestCase& test : suite.tests) {
    const Fd input = test.input.open();
    const auto head = words_of(read_at(input, 0, enough));
    const auto tail =
        words_of(read_at(input, std::max<std::int64_t>(0, test.input.size - enough), enough));
    ends.first = ends.first && !head.empty() && integer_in(head.front());
    ends.last = ends.last && !tail.empty() && integer_in(tail.back());
  }
  return ends;
}

Check conclude_corruptions(const std::string& tool, const std::string& thing,
                           const std::vector<Probe>& probes, const Policy& policy) {
  if (probes.empty())
    return Check::skipped(
        tool, fmt::format("no {} is under 1 MiB, as one must be to be corrupted", thing));
  return conclude_probes(tool, "corrupted " + thing, "an " + thing, probes, policy);
}

}  // namespace

Check check_validator(Engine& engine, const Problem& problem, const Suite& suite,
                      const Validators& validators) {
  const NumericEnds ends = numeric_ends(suite);
  std::vector<Probe> probes = probes_of(suite, &TestCase::input, [&](const std::string& input) {
    return corrupted_inputs(input, ends);
  });
  engine.executor.for_each(probes.size(), [&](std::size_t item, Worker& worker) {
    Probe& probe = probes[item];
    for (const auto& [test, corruption] : probe.cases) {
      const ValidatorInput input{
          DataFile::holding(corruption.text), problem.data.tests[test].validator_calls,
          suite.tests[test].label.name + " with " + corruption.damage, suite.tests[test].files};
      probe.note(suite.tests[test], validators.accepts(input, engine.grading, worker));
      if (probe.was_rejected && !corruption.is_surely_bad) break;
    }
  });
  return conclude_corruptions("validator", "input", probes, problem.policy);
}

Check check_checker(Engine& engine, const Problem& problem, const Suite& suite) {
  const TaskRunner runner(engine, suite);
  std::vector<Probe> probes = probes_of(suite, &TestCase::answer, corrupted_outputs);
  engine.executor.for_each(probes.size(), [&](std::size_t item, Worker& worker) {
    Probe& probe = probes[item];
    for (const auto& [index, corruption] : probe.cases) {
      const TestCase& test = suite.tests[index];
      const CheckerResult checked =
          runner.check(test, DataFile::holding(corruption.text), engine.grading, worker);
      probe.note(test, is_fully_accepted(checked));
      if (checked.verdict != Verdict::judge_error) continue;
      probe.breakdown = fmt::format("it fails on {} when the output has {}: {}", test.label.name,
                                    corruption.damage, checked.message);
      break;
    }
  });
  return conclude_corruptions("checker", "output", probes, problem.policy);
}

}  // namespace judge
