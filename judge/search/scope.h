#pragma once

#include "judge/model/problem.h"
#include "judge/model/suite.h"

namespace judge {

// The inputs that a search keeps to.
struct Scope {
  std::string group{};  // Empty for the whole problem.
  Conditions when{};
  ValidatorCalls calls{ValidatorCall{}};
  std::vector<std::size_t> tests{};  // Those of the problem's own that are in the group.
  std::int64_t max_bytes = 32 * mebibyte;
};

Scope whole_scope(const Problem& problem, const Suite& suite);

// Whether it can be told of a new input that it belongs there.
bool takes_new_inputs(const Group& group);

// An unknown group, or one that takes no new inputs, is a UsageError.
Scope scope_of_group(const Problem& problem, const Suite& suite, const std::string& name);

}  // namespace judge
