#pragma once

#include <string>
#include <vector>

#include "judge/model/problem.h"
#include "judge/model/suite.h"

namespace judge {

struct NewTest {
  std::string input;
  std::string description;
};

// Writes the inputs as manual/<prefix>-<hash>.in, each with a .desc. Returns their names as tests.
// An input that is a test already keeps that name and is not saved again.
std::vector<std::string> save_tests(const Workspace& workspace, const Suite& suite,
                                    const std::string& prefix, const std::vector<NewTest>& tests);

}  // namespace judge
