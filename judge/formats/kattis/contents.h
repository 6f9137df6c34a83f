#pragma once

#include <string>
#include <vector>

#include "judge/model/problem.h"

// Which files of a package count, and whether it is safe to read them.
namespace judge {

// Every file in these parts of a package, links followed. A link that is broken,
// loops or leaves the package's contest is a UsageError, and so is a tree that is too deep or too
// large.
std::vector<fs::path> checked_contents(const Problem& problem, const std::vector<fs::path>& parts);

// The format takes a file or a folder with other than a plain name for absent. Each gets a warning.
void pass_over_odd_names(const std::vector<fs::path>& files, Problem& problem);

// A folder's entries that are not passed over, in the format's order: byte by byte.
std::vector<fs::path> package_entries(const fs::path& folder, Problem& problem);

}  // namespace judge
