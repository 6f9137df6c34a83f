#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "judge/model/expectation.h"
#include "judge/model/programs.h"

namespace judge {

// Which side of the time limit a solution shows.
enum class TimeRole { none, fast_enough, too_slow };

// One of the problem's own solutions.
struct Solution {
  std::string name;  // Such as "accepted/linear_check.cpp".
  ProgramPath program;
  std::vector<Expectation> expectations{};
  TimeRole time_role = TimeRole::none;
  std::set<std::string> timed_tests{};  // Whatever its role, it is fast enough on these.
};

inline bool must_pass_every_test(const Solution& solution) {
  return std::ranges::any_of(solution.expectations, [](const Expectation& expectation) {
    return !expectation.tests && expectation.permitted == std::set{Verdict::accepted};
  });
}

struct Jury {
  ProgramPath reference;  // Makes the answers that are not given.
  std::vector<Solution> solutions;
};

}  // namespace judge
