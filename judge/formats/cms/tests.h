#pragma once

#include "judge/model/problem.h"

namespace judge {

struct CmsSubtasks {
  std::vector<Group> groups;  // Each is all or nothing.
  bool are_declared = false;  // If not, one group has all the tests.
};

// Adds the tests and validators of gen/cases.gen, gen/GEN or input/.
CmsSubtasks read_cms_tests(Problem& problem);

}  // namespace judge
