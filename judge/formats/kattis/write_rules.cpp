#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/formats/kattis/write_parts.h"
#include "judge/formats/writing/subtasks.h"

namespace judge {
namespace {

// The format has no verdicts for too much memory or output.
std::set<std::string> verdict_list(const std::set<Verdict>& verdicts) {
  std::set<std::string> codes;
  for (const Verdict verdict : verdicts) {
    const bool is_crash = verdict == Verdict::memory_limit || verdict == Verdict::output_limit;
    codes.emplace(code_of(is_crash ? Verdict::runtime_error : verdict));
    if (verdict == Verdict::output_limit) codes.emplace(code_of(Verdict::wrong_answer));
  }
  return codes;
}

// The folder of tests that it is about: empty for all tests, and none if the package has no such.
std::optional<std::string> folder_of(const Expectation& expectation, const GroupFolders& groups,
                                     const Suite& suite) {
  if (expectation.group.empty() && !expectation.tests) return "";
  if (expectation.partial_score) return std::nullopt;
  for (const auto& [group, folder] : groups) {
    std::set<std::string> names;
    for (const std::size_t test : group->tests) names.insert(suite.tests[test].label.name);
    if ((expectation.group.empty() || expectation.group == group->name) &&
        (!expectation.tests || expectation.tests == names))
      return folder;
  }
  return std::nullopt;
}

// A submission's own folder says which verdicts it gets on all tests.
Yaml rules_of(const Expectation& expectation, bool is_of_group, bool has_scores) {
  Yaml rules = Yaml::object();
  if (const std::optional<Range>& score = expectation.score; score && has_scores) {
    const auto low = static_cast<double>(score->low);
    const auto high = static_cast<double>(score->high);
    rules["score"] = low == high ? Yaml(low) : Yaml{low, high};
  }
  if (is_of_group && !expectation.permitted.empty())
    rules["permitted"] = verdict_list(expectation.permitted);
  if (is_of_group && !expectation.required.empty())
    rules["required"] = verdict_list(expectation.required);
  if (!expectation.message.empty()) rules["message"] = expectation.message;
  return rules;
}

}  // namespace

Yaml submission_rules(PackageDraft& draft, const Solution& solution, const GroupFolders& groups) {
  Yaml entry;
  for (const Expectation& expectation : solution.expectations) {
    const std::optional<std::string> folder = folder_of(expectation, groups, draft.suite);
    if (!folder) continue;
    const Yaml rules = rules_of(expectation, !folder->empty(), !is_pass_fail(draft));
    // An earlier expectation may have taken a key.
    bool is_whole = true;
    for (const auto& rule : rules.items())
      is_whole &=
          (folder->empty() ? entry : entry[*folder]).emplace(rule.key(), Yaml(rule.value())).second;
    if (is_whole) draft.written_expectations.insert(&expectation);
  }
  return entry;
}

}  // namespace judge
