#pragma once

#include <functional>
#include <string>

namespace judge {

struct ShrinkRules {
  std::function<bool(const std::string&)> still_fails;  // Legal, and fails in the same way.
  std::function<bool()> may_go_on;
};

// Removes cases, lines, tokens and letters, and moves numbers towards 0, for as long as the input
// still fails. It asks about no input twice, and the same answers give the same result.
std::string shrink(const std::string& input, const ShrinkRules& rules);

}  // namespace judge
