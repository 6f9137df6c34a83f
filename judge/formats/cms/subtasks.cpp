#include "judge/formats/cms/subtasks.h"

#include <fmt/format.h>

#include <set>

#include "judge/base/text.h"

namespace judge {
namespace {

// A list of tests, or a regular expression that is no more than one.
std::vector<std::string> test_names_in(const ConfigNode& tests) {
  if (tests.is_list()) return tests.texts();
  const std::string& pattern = tests.text();
  if (!pattern.starts_with("^(") || !pattern.ends_with(")$"))
    tests.refuse(R"x(of regular expressions, judge reads only those like "^(000|001)$")x");
  return words_of(replace_all(pattern.substr(2, pattern.size() - 4), "|", " "));
}

}  // namespace

std::vector<Group> read_listed_subtasks(const ConfigNode& yaml, Problem& problem) {
  // Without these two, CMS does not use the list.
  yaml.at("score_type").one_of({"GroupMin"});
  yaml.at("n_input").integer(std::ssize(problem.data.tests), std::ssize(problem.data.tests));
  std::map<std::string, std::size_t> by_name;
  for (const TestSpec& test : problem.data.tests) by_name.emplace(test.name, by_name.size());
  auto next = by_name.begin();  // A count takes the tests in the order of their names.
  std::vector<Group> subtasks;
  for (const ConfigNode& subtask : yaml["score_type_parameters"].items()) {
    const std::vector<ConfigNode> fields = subtask.items();
    if (fields.size() < 2) subtask.refuse("expected the subtask's points and its tests");
    const ConfigNode& named = fields[1];
    std::set<std::size_t> tests;
    if (named.is_text() && named.text().find_first_not_of("0123456789") == std::string::npos &&
        !named.text().starts_with('0')) {
      for (auto count = named.integer(1, std::distance(next, by_name.end())); count > 0; --count)
        tests.insert(next++->second);
    } else {
      for (const std::string& name : test_names_in(named)) {
        if (!by_name.contains(name)) named.refuse(fmt::format("there is no test \"{}\"", name));
        tests.insert(by_name.at(name));
      }
    }
    if (tests.empty()) named.refuse("expected at least one test");
    const double points = fields[0].number(0, 1e9);
    subtasks.push_back({.name = fmt::format("subtask{}", subtasks.size() + 1),
                        .points = points,
                        .test_points = points,
                        .tests = {tests.begin(), tests.end()}});
  }
  if (subtasks.empty()) yaml["score_type_parameters"].refuse("expected at least one subtask");
  return subtasks;
}

}  // namespace judge
