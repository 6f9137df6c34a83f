#pragma once

#include "judge/model/problem.h"

namespace judge {

// Copies a package's Markdown statements into testdata/<id>, with their constants filled in, their
// pictures, and what they show of the samples. Returns a warning for each that is left out.
std::vector<std::string> import_statements(const Problem& problem, const fs::path& folder);

}  // namespace judge
