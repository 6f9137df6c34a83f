#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/config/yaml.h"
#include "judge/formats/kattis/write.h"
#include "judge/formats/writing/subtasks.h"

namespace judge {
namespace {

using Rules = std::map<std::string, std::string>;  // YAML, by its key.

// The format has no verdicts for too much memory or output.
std::string verdict_list(const std::set<Verdict>& verdicts) {
  std::set<std::string> codes;
  for (const Verdict verdict : verdicts) {
    const bool is_crash = verdict == Verdict::memory_limit || verdict == Verdict::output_limit;
    codes.emplace(code_of(is_crash ? Verdict::runtime_error : verdict));
    if (verdict == Verdict::output_limit) codes.emplace(code_of(Verdict::wrong_answer));
  }
  return yaml_list({codes.begin(), codes.end()});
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
Rules rules_of(const Expectation& expectation, bool is_of_group, bool has_scores) {
  Rules rules;
  if (const std::optional<Range>& score = expectation.score; score && has_scores) {
    const std::string low = format_number(score->low);
    const std::string high = format_number(score->high);
    rules["score"] = low == high ? low : fmt::format("[{}, {}]", low, high);
  }
  if (is_of_group && !expectation.permitted.empty())
    rules["permitted"] = verdict_list(expectation.permitted);
  if (is_of_group && !expectation.required.empty())
    rules["required"] = verdict_list(expectation.required);
  if (!expectation.message.empty()) rules["message"] = yaml_quoted(expectation.message);
  return rules;
}

}  // namespace

std::string submission_rules(PackageDraft& draft, const Solution& solution, const std::string& path,
                             const GroupFolders& groups) {
  std::map<std::string, Rules> by_folder;
  for (const Expectation& expectation : solution.expectations) {
    const std::optional<std::string> folder = folder_of(expectation, groups, draft.suite);
    if (!folder) continue;
    Rules rules = rules_of(expectation, !folder->empty(), !is_pass_fail(draft));
    // This leaves behind the keys that an earlier expectation has taken.
    if (!rules.empty()) by_folder[*folder].merge(rules);
    if (rules.empty()) draft.written_expectations.insert(&expectation);
  }
  std::string text = by_folder.empty() ? "" : yaml_quoted(path) + ":\n";
  for (const auto& [folder, rules] : by_folder) {
    if (!folder.empty()) text += fmt::format("  {}:\n", yaml_quoted(folder));
    for (const auto& [key, value] : rules)
      text += fmt::format("{}{}: {}\n", folder.empty() ? "  " : "    ", key, value);
  }
  return text;
}

}  // namespace judge
