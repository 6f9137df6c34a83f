#include "judge/verify/probes.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "judge/base/text.h"

namespace judge {
namespace {

constexpr std::size_t max_corrupted_tests = 6;
constexpr std::int64_t max_corrupted_bytes = mebibyte;  // Each is held in memory in many forms.

}  // namespace

// Spread over the smaller half, since the very smallest tests are all alike.
std::vector<std::size_t> tests_to_corrupt(const Suite& suite, DataFile TestCase::*part) {
  std::vector<std::size_t> order(suite.tests.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::size_t test) {
    return (suite.tests[test].*part).size > max_corrupted_bytes;
  });
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return suite.tests[a].input.size < suite.tests[b].input.size;
  });
  const std::size_t step = std::max<std::size_t>(1, order.size() / 2 / max_corrupted_tests);
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < order.size() && chosen.size() < max_corrupted_tests; i += step)
    chosen.push_back(order[i]);
  return chosen;
}

Check conclude_probes(const std::string& tool, const std::string& kinds, const std::string& thing,
                      const std::vector<Probe>& probes, const Policy& policy) {
  std::vector<std::string> surely_bad;
  std::vector<std::string> likely_bad;
  for (const Probe& probe : probes) {
    const Corruption& corruption = probe.cases.front().second;
    if (!probe.was_rejected) {
      (corruption.is_surely_bad ? surely_bad : likely_bad).push_back(corruption.damage);
    } else if (corruption.is_surely_bad && !probe.accepted_on.empty()) {
      (corruption.may_suit_some_tests ? likely_bad : surely_bad)
          .push_back(fmt::format("{} (on {})", corruption.damage, probe.accepted_on));
    }
  }
  Check check{tool, fmt::format("rejects {} of {} kinds of {}",
                                probes.size() - surely_bad.size() - likely_bad.size(),
                                probes.size(), kinds)};
  const std::string lead = fmt::format("it accepts {} with: ", thing);
  if (!surely_bad.empty()) check.add(against_advice(policy), lead + join(surely_bad, "; "));
  if (!likely_bad.empty()) check.add(Check::Status::warning, lead + join(likely_bad, "; "));
  for (const Probe& probe : probes) {
    if (!probe.breakdown.empty()) check.add(against_advice(policy), probe.breakdown);
  }
  return check;
}

}  // namespace judge
