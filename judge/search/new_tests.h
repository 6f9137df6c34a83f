#pragma once

#include <string>
#include <vector>

#include "judge/model/problem.h"
#include "judge/model/suite.h"

namespace judge {

struct NewTest {
  std::string input;
  std::string description;
  std::vector<std::string> recipe{};  // The arguments of @compose, in the place of a large input,
  std::string hash{};                 // and that input's hash.
  std::string title{};                // What to name it after, if not its description.
  bool is_unvalidated = false;
};

// Saves each under the prefix and a few words of its title: an input in manual/, with a .desc, and
// a recipe in recipes.txt. Returns their names as tests. An input that is a test already keeps that
// name and is not saved again.
std::vector<std::string> save_tests(const Problem& problem, const Suite& suite,
                                    const std::string& prefix, const std::vector<NewTest>& tests);

}  // namespace judge
