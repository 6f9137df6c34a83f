#include "judge/problem/statement/subtasks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/base/text.h"
#include "judge/problem/statement/formula.h"
#include "judge/problem/statement/tex_symbols.h"
#include "judge/problem/statement/values.h"

namespace judge {
namespace {

// "n", "a_i" and "sum_n" look as in a formula, and other names as words.
std::string variable_as_tex(const std::string& name) {
  if (name.starts_with("sum_") && name.size() == 5)
    return "\\sum " + variable_as_tex(name.substr(4));
  const auto is_symbol = [&](std::size_t at) {
    return std::isalnum(static_cast<unsigned char>(name[at])) != 0;
  };
  if (is_symbol(0) && (name.size() == 1 || (name.size() == 3 && name[1] == '_' && is_symbol(2))))
    return name;
  std::string words = printable(name);
  std::ranges::replace_if(
      words, [](char c) { return std::string_view("_\\{}$").find(c) != std::string::npos; }, ' ');
  return "\\text{" + words + "}";
}

std::string condition_as_tex(const std::string& name, const Range& range, const Suite& suite) {
  const bool is_property = std::ranges::any_of(suite.tests, [&](const TestCase& test) {
    return test.stats.contains(name) && std::isinf(test.stats.at(name).allowed.low);
  });
  const std::string variable = variable_as_tex(name);
  if (is_property) return (range.high < 1 ? "\\lnot " : "") + variable;
  const auto tex = number_as_tex;
  if (range.low == range.high) return variable + " = " + tex(range.low);
  if (std::isinf(range.high)) return variable + " \\ge " + tex(range.low);
  return (std::isinf(range.low) ? "" : tex(range.low) + " \\le ") + variable + " \\le " +
         tex(range.high);
}

Elements constraints_of(const Group& group, const Problem& problem, const Suite& suite,
                        StatementFaults& faults) {
  Elements parts;
  for (const auto& [name, range] : group.when) {
    if (std::isinf(range.low) && std::isinf(range.high)) continue;
    parts.push_back(parse_formula(TexLexer().tokens_of(condition_as_tex(name, range, suite))));
    parts.push_back(text_node(", "));
  }
  if (!problem.policy.assigns_groups || !group.name_patterns.empty() ||
      !group.validator_arguments.empty()) {
    faults.warn(
        fmt::format("the table of subtasks can only name the group \"{0}\", since \"when\" does "
                    "not choose its tests; write your own table, with {{{{{0}.points}}}}",
                    group.name));
    parts.push_back(text_node(printable(group.name)));
  } else if (!parts.empty()) {
    parts.pop_back();
  }
  return parts;
}

}  // namespace

std::vector<const Group*> subtasks_of(const Problem& problem) {
  std::vector<const Group*> groups = shown_groups(problem.scoring);
  std::erase_if(groups, [](const Group* group) { return !group->counts || group->points <= 0; });
  return groups;
}

Element subtask_table(const Problem& problem, const Suite& suite, const StatementWords& words,
                      StatementFaults& faults) {
  const std::vector<const Group*> groups = subtasks_of(problem);
  Element table{"table", {{"tr"}}};
  for (const char* const key : {"subtask", "points", "constraints", "needs"})
    table.children[0].children.push_back(labelled("th", words.at(key)));

  std::map<std::string, std::string> numbers;
  bool has_needs = false;
  for (const Group* const group : groups) {
    numbers[group->name] = std::to_string(table.children.size());
    Elements constraints = constraints_of(*group, problem, suite, faults);
    if (constraints.empty()) constraints = {text_node(words.at("no_constraints"))};
    std::vector<std::string> needs;
    for (const std::string& name : group->needs)
      needs.push_back(numbers.contains(name) ? numbers.at(name) : printable(name));
    has_needs |= !needs.empty();
    table.children.push_back({"tr",
                              {labelled("td", numbers[group->name]),
                               labelled("td", format_number(group->points)),
                               {"td", std::move(constraints)},
                               labelled("td", join(needs, ", "))}});
  }
  for (Element& row : table.children) {
    row.children[0].attributes["class"] = row.children[1].attributes["class"] = "center";
    if (!has_needs) row.children.pop_back();
  }
  return table;
}

}  // namespace judge
