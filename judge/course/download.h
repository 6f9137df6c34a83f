#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/scoring/walker.h"

namespace judge {

// Each of the paths that the walker was given, once, with all that is below it.
std::vector<FolderEntry> read_downloads(const std::vector<fs::path>& paths, Walker& walker);

// The file's name without the ".txt" of "sum.py.txt".
fs::path source_name_of(const fs::path& name, const Languages& languages);

// None if it is not a source file.
std::optional<std::string> language_of_entry(const FolderEntry& entry, const Languages& languages);

}  // namespace judge
