#include "judge/formats/cms/subtasks.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/text.h"
#include "judge/formats/common/package_files.h"

namespace judge {
namespace {

using TestsByName = std::map<std::string, std::size_t>;

// CMS matches a regular expression from the start of a name. This reads those that are a choice of
// names or of their starts, as task-maker and judge write them.
std::set<std::size_t> tests_matching(const ConfigNode& node, const TestsByName& by_name) {
  std::string pattern = node.text();
  const bool is_exact = pattern.starts_with("^(") && pattern.ends_with(")$");
  if (is_exact) pattern = pattern.substr(2, pattern.size() - 4);
  std::set<std::size_t> tests;
  for (std::string start : words_of(replace_all(pattern, "|", " "))) {
    const bool is_open = start.ends_with(".*");
    if (is_open) start.resize(start.size() - 2);
    if (start.find_first_not_of("0123456789") != std::string::npos ||
        pattern.find(' ') != std::string::npos ||
        ("|" + pattern + "|").find("||") != std::string::npos)
      node.refuse(
          R"x(of regular expressions, judge reads only those like "000|01.*" and "^(000|001)$")x");
    const auto first = by_name.lower_bound(start);
    const auto last = by_name.upper_bound(is_exact && !is_open ? start : start + "~");
    if (first == last) node.refuse(fmt::format("there is no test \"{}\"", start));
    for (auto test = first; test != last; ++test) tests.insert(test->second);
  }
  return tests;
}

std::set<std::size_t> tests_named(const ConfigNode& node, const TestsByName& by_name) {
  if (!node.is_list()) return tests_matching(node, by_name);
  std::set<std::size_t> tests;
  for (const std::string& name : node.texts()) {
    if (!by_name.contains(name)) node.refuse(fmt::format("there is no test \"{}\"", name));
    tests.insert(by_name.at(name));
  }
  return tests;
}

// The points and the tests.
std::pair<ConfigNode, ConfigNode> fields_of(const ConfigNode& subtask) {
  if (subtask.is_map()) return {subtask.at("max_score"), subtask.at("testcases")};
  const std::vector<ConfigNode> fields = subtask.items();
  if (fields.size() < 2) subtask.refuse("expected the subtask's points and its tests");
  return {fields[0], fields[1]};
}

std::vector<Group> listed_subtasks(const ConfigNode& list, const Problem& problem) {
  TestsByName by_name;
  for (const TestSpec& test : problem.data.tests) by_name.emplace(test.name, by_name.size());
  const std::vector<ConfigNode> items = list.items();
  if (items.empty() || items.size() > max_package_groups)
    list.refuse(fmt::format("expected from 1 to {} subtasks", max_package_groups));
  // Either all give a count, or none does.
  const bool has_counts = std::ranges::all_of(items, [](const ConfigNode& subtask) {
    const ConfigNode tests = fields_of(subtask).second;
    return tests.is_text() && !tests.text().starts_with('0') &&
           tests.text().find_first_not_of("0123456789") == std::string::npos;
  });
  auto next = by_name.begin();  // A count takes the tests in the order of their names.
  std::vector<Group> subtasks;
  for (const ConfigNode& subtask : items) {
    const auto [worth, named] = fields_of(subtask);
    std::set<std::size_t> tests;
    if (has_counts) {
      for (auto count = named.integer(1, std::distance(next, by_name.end())); count > 0; --count)
        tests.insert(next++->second);
    } else {
      tests = tests_named(named, by_name);
    }
    if (tests.empty()) named.refuse("expected at least one test");
    const double points = worth.number(0, 1e9);
    subtasks.push_back({.name = fmt::format("subtask{}", subtasks.size() + 1),
                        .points = points,
                        .test_points = points,
                        .tests = {tests.begin(), tests.end()}});
  }
  return subtasks;
}

std::vector<Group> adding_up_all_tests(const Problem& problem, double points) {
  Group group = group_of_all_tests(problem, "subtask1", points);
  let_each_test_count(group, Aggregate::average);
  return {std::move(group)};
}

std::vector<Group> scored_by_parameters(const ConfigNode& yaml, const Problem& problem) {
  const ConfigNode parameters = yaml["score_type_parameters"];
  const auto count = std::ssize(problem.data.tests);
  // Without these two, CMS does not use the parameters.
  const std::string type = yaml.at("score_type").one_of({"Sum", "GroupMin", "GroupMul"});
  yaml.at("n_input").integer(count, count);
  if (type == "Sum")
    return adding_up_all_tests(problem, parameters.number(0, 1e9) * static_cast<double>(count));
  // A product of ones and zeros is their minimum.
  if (type == "GroupMul" && !problem.task.uses_builtin_checker())
    yaml["score_type"].refuse("judge does not multiply the scores of a checker or a manager");
  return listed_subtasks(parameters, problem);
}

}  // namespace

std::vector<Group> cms_subtasks(Problem& problem, const ConfigNode& yaml, CmsSubtasks found,
                                bool is_original) {
  const ConfigNode type = yaml["score_type"];
  if (is_original) {
    const bool adds_up =
        type ? type.one_of({"Sum", "Min", "GroupMin"}) == "Sum" : found.groups.size() == 1;
    for (Group& subtask : found.groups) {
      if (adds_up) let_each_test_count(subtask, Aggregate::average);
    }
    return std::move(found.groups);
  }
  if (yaml["score_type_parameters"]) return scored_by_parameters(yaml, problem);
  if (yaml["n_input"] && !find_in_package(problem, "gen/GEN") &&
      yaml["n_input"].integer() != std::ssize(problem.data.tests))
    yaml["n_input"].refuse("the task has " + count_of(problem.data.tests.size(), "test"));
  if (type && !lower_case(type.text()).ends_with(found.are_declared ? "min" : "sum"))
    problem.remarks.warnings.push_back(
        type.place() + ": ignored, as in CMS, without score_type_parameters and n_input");
  if (found.are_declared) return std::move(found.groups);
  return adding_up_all_tests(problem,
                             yaml["total_value"] ? yaml["total_value"].number(0, 1e9) : 100);
}

}  // namespace judge
