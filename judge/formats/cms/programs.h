#pragma once

#include "judge/model/problem.h"

namespace judge {

// A program of a CMS task, whose "#!" line may ask for Python 2 or a shell. A link to /bin/echo or
// /bin/true, as old tasks have, becomes a script that does the same.
ProgramPath cms_program(Problem& problem, const fs::path& name, const std::string& place = "");

// The one program with any of these paths, which have no extensions.
std::optional<ProgramPath> find_cms_program(Problem& problem, const std::vector<fs::path>& stems);

// For a job that any of several would do alike: the one in C++, or else in C, or else the first.
std::optional<ProgramPath> preferred_cms_program(Problem& problem,
                                                 const std::vector<fs::path>& stems);

// Generators and validators run in the task's folder. Warns of links in gen/ that they cannot use.
std::shared_ptr<const Surroundings> cms_surroundings(Problem& problem);

}  // namespace judge
