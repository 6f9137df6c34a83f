#pragma once

#include "judge/model/problem.h"

namespace judge {

// A program of a CMS task, whose "#!" line may ask for Python 2 or a shell. A link to /bin/echo or
// /bin/true, as old tasks have, becomes a script that does the same.
ProgramPath cms_program(Problem& problem, const fs::path& name, const std::string& place = "");

// The one program with any of these paths, which have no extensions.
std::optional<ProgramPath> find_cms_program(Problem& problem, const std::vector<fs::path>& stems);

struct CmsSubtasks {
  std::vector<Group> groups;  // Each is all or nothing.
  bool are_declared = false;  // If not, one group has all the tests.
};

// Adds the tests and validators of gen/cases.gen, gen/GEN or input/.
CmsSubtasks read_cms_tests(Problem& problem);

}  // namespace judge
