#include "judge/review/effects.h"

#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/problem/testdata/drift.h"

namespace judge {
namespace {

using Settings = std::map<std::string, std::string>;

void add_settings(const ConfigNode& node, const std::string& place, Settings& settings) {
  if (node.is_map()) {
    for (const ConfigNode& member : node.members())
      add_settings(member, place + (place.empty() ? "" : ".") + member.key(), settings);
  } else if (node.is_list()) {
    std::size_t index = 0;
    for (const ConfigNode& item : node.items())
      add_settings(item, fmt::format("{}[{}]", place, index++), settings);
  } else if (node.is_text()) {
    settings[place] = '"' + node.bytes() + '"';
  } else if (node.is_boolean()) {
    settings[place] = node.boolean() ? "true" : "false";
  } else if (node && !node.is_null()) {
    settings[place] = fmt::format("{}", node.number());
  }
}

Lock hashes_of_tests(const Suite& suite) {
  Lock lock;
  for (const TestCase& test : suite.tests)
    lock.push_back({test.label.name, test.input.hash, test.answer.hash});
  return lock;
}

}  // namespace

std::vector<std::string> describe_settings(const ConfigNode& before, const ConfigNode& after) {
  Settings old_values;
  Settings new_values;
  add_settings(before, "", old_values);
  add_settings(after, "", new_values);
  for (const auto& setting : old_values) new_values.emplace(setting.first, "unset");
  std::vector<std::string> lines;
  for (const auto& [place, value] : new_values) {
    const std::string& old_value = old_values.emplace(place, "unset").first->second;
    if (old_value != value)
      lines.push_back(head_of(fmt::format("{}: {} → {}", place, old_value, value), 1, 300));
  }
  return lines;
}

std::vector<std::string> describe_tests(const Suite& before, const Suite& after) {
  using enum Change::Kind;
  static const std::map<Change::Kind, std::string> words{{added, "added"},
                                                         {removed, "removed"},
                                                         {input, "with a new input"},
                                                         {answer, "with a new answer"}};
  std::map<Change::Kind, std::vector<std::string>> names;
  for (const Change& change : changes_between(hashes_of_tests(before), hashes_of_tests(after)))
    names[change.kind].push_back(change.test);
  std::vector<std::string> lines;
  lines.reserve(names.size());
  for (const auto& [kind, tests] : names) {
    lines.push_back(fmt::format("{} {}: {}", count_of(tests.size(), "test"), words.at(kind),
                                head_of(join(tests, ", "), 1, 300)));
  }
  return lines;
}

}  // namespace judge
