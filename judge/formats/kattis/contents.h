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

// A folder's entries in the format's order, byte by byte. The format tells us to pass over those
// with other than plain names; each gets a warning.
std::vector<fs::path> package_entries(const fs::path& folder, Problem& problem);

}  // namespace judge
