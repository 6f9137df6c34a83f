#pragma once

#include <string>
#include <vector>

#include "judge/formats/convert/destination.h"
#include "judge/problem/testdata/prepare.h"

namespace judge {

// What `--format` takes, the default first.
std::vector<std::string> export_formats();

struct ExportOptions {
  std::string format;
  bool runs_reference = true;  // On the new package, to show that it works.
};

// Writes a package that scores as the problem does, as the destination's draft, and returns what
// the user should know about it. What the format cannot express is a UsageError.
std::vector<std::string> export_problem(const Problem& problem, const Prepared& prepared,
                                        const ExportOptions& options, Destination& destination,
                                        Engine& engine);

}  // namespace judge
