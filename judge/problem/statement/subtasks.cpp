#include "judge/problem/statement/subtasks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/problem/statement/markdown.h"

namespace judge {
namespace {

// "n", "a_i" and "sum_n" look as in a formula, and other names as words.
std::string variable_as_tex(const std::string& name) {
  if (name.starts_with("sum_") && name.size() == 5)
    return "\\sum " + variable_as_tex(name.substr(4));
  if (find_match(R"(\A [[:alnum:]] (?:_[[:alnum:]])? \z)", printable(name))) return name;
  return "\\text{" + rewritten(printable(name), {{R"([_\\{}$%\#&^~])", replaced_by(" ")}}) + "}";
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

Elements constraints_of(const Group& group, Reading& reading) {
  Elements parts;
  for (const auto& [name, range] : group.when) {
    if (std::isinf(range.low) && std::isinf(range.high)) continue;
    parts.push_back(formula(condition_as_tex(name, range, reading.suite)));
    parts.push_back(text_node(", "));
  }
  if (!reading.problem.policy.assigns_groups || !group.name_patterns.empty() ||
      !group.validator_arguments.empty()) {
    reading.faults.warn(
        fmt::format("the table of subtasks can only name the group \"{}\", since \"when\" does "
                    "not choose its tests; give it a \"description\"",
                    group.name));
    parts.push_back(text_node(printable(group.name)));
  } else if (!parts.empty()) {
    parts.pop_back();
  }
  return parts;
}

// pandoc takes a while to start, so it reads them all at once. After a mark, none can start a list.
std::map<std::string, Elements> read_descriptions(const std::map<std::string, std::string>& marked,
                                                  Reading& reading) {
  std::string paragraphs;
  for (const auto& each : marked)
    paragraphs += reading.marks.add_text("") + " " + join(words_of(each.second), " ") + "\n\n";
  const Elements blocks = marked.empty() ? Elements{} : read_markdown(paragraphs, reading);
  if (blocks.size() != marked.size() ||
      std::ranges::count(blocks, "p", &Element::tag) != std::ssize(blocks))
    throw UsageError(
        "config.json: a group's description can have only text, formulas and emphasis");
  std::map<std::string, Elements> cells;
  for (const auto& each : marked) cells.emplace(each.first, blocks[cells.size()].children);
  return cells;
}

}  // namespace

std::vector<const Group*> subtasks_of(const Problem& problem) {
  std::vector<const Group*> groups = shown_groups(problem.scoring);
  std::erase_if(groups, [](const Group* group) { return !group->counts || group->points <= 0; });
  return groups;
}

std::map<std::string, std::string> marked_descriptions(const std::string& language,
                                                       Reading& reading) {
  std::map<std::string, std::string> marked;
  for (const auto& [group, texts] : reading.problem.statement.group_descriptions) {
    const SourcePlace place{0, fmt::format("config.json, the group \"{}\"", printable(group))};
    for (const std::string& code :
         {std::string(), language.substr(0, language.find('-')), language}) {
      if (texts.contains(code))
        marked[group] = marked_markdown(printable_lines(trimmed(texts.at(code))), place, reading);
    }
    if (!marked.contains(group))
      reading.faults.warn(fmt::format("it has no description in \"{}\"", language), place);
  }
  return marked;
}

Element subtask_table(const std::map<std::string, std::string>& descriptions, Reading& reading) {
  const StatementWords& words = reading.words;
  const std::vector<const Group*> groups = subtasks_of(reading.problem);
  const std::map<std::string, Elements> described = read_descriptions(descriptions, reading);
  Element table{"table", {{"tr"}}};
  for (const char* const key : {"subtask", "points", "constraints", "needs"})
    table.children[0].children.push_back(labelled("th", words.at(key)));

  std::map<std::string, std::string> numbers;
  bool has_needs = false;
  for (const Group* const group : groups) {
    numbers[group->name] = std::to_string(table.children.size());
    Elements constraints = described.contains(group->name) ? described.at(group->name)
                                                           : constraints_of(*group, reading);
    if (constraints.empty()) constraints = {text_node(words.at("no_constraints"))};
    std::vector<std::string> needs;
    for (const std::string& name : group->needs)
      needs.push_back(numbers.contains(name) ? numbers.at(name) : printable(name));
    has_needs |= !needs.empty();
    table.children.push_back(
        {"tr",
         {labelled("td", numbers[group->name]),
          labelled("td", with_decimal_mark(format_number(group->points), words)),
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
