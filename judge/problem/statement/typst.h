#pragma once

#include <map>
#include <string>
#include <vector>

namespace judge {

struct Engine;

// Runs typst in the sandbox on these files, of which "main.typ" is ours, and gives what it makes.
// It sees only them and the fonts. A failure is a UsageError if the files are at fault.
std::string run_typst(const std::map<std::string, std::string>& files,
                      const std::vector<std::string>& options, Engine& engine);

}  // namespace judge
