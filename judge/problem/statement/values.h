#pragma once

#include "judge/model/problem.h"
#include "judge/model/suite.h"

namespace judge {

// What a statement may insert with {{name}}.
struct NamedValue {
  std::variant<Number, std::string> value;
  std::string doubt{};  // Why it may not be what the author means.
  bool is_of_group = false;
};

// The limits, the validator's bounds ("n.max"), the groups' ("small.n.max", "small.points"), and a
// package's constants.
std::map<std::string, NamedValue> named_values(const Problem& problem, const Suite& suite);

// "200", "10^{9}", "3 \cdot 10^{5}", "998\,244\,353".
std::string number_as_tex(Number number);

}  // namespace judge
