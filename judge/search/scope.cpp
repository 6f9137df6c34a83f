#include "judge/search/scope.h"

#include <fmt/format.h>

#include <numeric>

#include "judge/base/error.h"
#include "judge/base/text.h"

namespace judge {

// A package's last test is as a rule in the group without extra constraints.
Scope whole_scope(const Problem& problem, const Suite& suite) {
  Scope scope{.tests = std::vector<std::size_t>(suite.tests.size())};
  std::iota(scope.tests.begin(), scope.tests.end(), 0);
  if (!problem.data.tests.empty()) scope.calls = problem.data.tests.back().validator_calls;
  return scope;
}

bool takes_new_inputs(const Group& group) {
  return group.name_patterns.empty() || !group.when.empty() || !group.validator_arguments.empty();
}

Scope scope_of_group(const Problem& problem, const Suite& suite, const std::string& name) {
  std::vector<std::string> names;
  for (const Group* group : shown_groups(suite.scoring)) {
    names.push_back(group->name);
    if (group->name != name && !group->name.ends_with("/" + name)) continue;
    if (!takes_new_inputs(*group)) {
      throw UsageError(fmt::format(
          "the group {} lists its tests by name, so judge cannot tell which new inputs belong to "
          "it; give it a \"when\", or use --max-size",
          name));
    }
    Scope scope{.group = group->name, .when = group->when, .tests = group->tests};
    if (!group->validator_arguments.empty()) {
      scope.calls = {ValidatorCall{}, {.arguments = group->validator_arguments}};
    } else if (!group->tests.empty()) {
      scope.calls = problem.data.tests.at(group->tests.back()).validator_calls;
    }
    return scope;
  }
  throw UsageError(
      fmt::format("{} has no group {}; {}", problem.id, name, suggestion(name, names)));
}

}  // namespace judge
