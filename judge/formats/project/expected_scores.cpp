#include "judge/formats/project/expected_scores.h"

#include <algorithm>

namespace judge {
namespace {

Expectation expected_score(const ConfigNode& node, double most) {
  const std::vector<ConfigNode> ends = node.as_list();
  if (ends.empty() || ends.size() > 2 || ends.front().number() > ends.back().number())
    node.refuse("expected a score, or the least and the greatest, such as [30, 50]");
  return {.score = Range{ends.front().number(0, most), ends.back().number(0)}};
}

// As for a folder: some test gets one of the verdicts, and the others may pass.
Expectation expected_verdicts(const ConfigNode& node) {
  Expectation expectation{.permitted = {Verdict::accepted}};
  for (const ConfigNode& item : node.as_list()) {
    const std::string code = item.one_of({"AC", "WA", "TLE", "MLE", "OLE", "RTE"});
    if (const auto verdict = verdict_from_code(code)) expectation.required.insert(*verdict);
  }
  expectation.permitted.insert(expectation.required.begin(), expectation.required.end());
  if (expectation.required.contains(Verdict::accepted)) expectation.required.clear();
  return expectation;
}

}  // namespace

std::vector<Expectation> parse_expectations(const ConfigNode& entry, const Group& scoring) {
  if (!entry.is_map()) return {expected_score(entry, HUGE_VAL)};
  std::vector<std::string> names;
  names.reserve(scoring.groups.size());
  for (const Group& group : scoring.groups) names.push_back(group.name);
  entry.expect_keys(names);

  std::vector<Expectation> expectations;
  for (const Group& group : scoring.groups) {
    const ConfigNode node = entry[group.name];
    if (!node) continue;
    const bool is_verdicts = std::ranges::any_of(node.as_list(), &ConfigNode::is_text);
    expectations.push_back(is_verdicts ? expected_verdicts(node)
                                       : expected_score(node, group.points));
    expectations.back().group = group.name;
  }
  if (expectations.empty()) entry.refuse(R"(expected a score, or groups such as {"small": "AC"})");
  return expectations;
}

}  // namespace judge
