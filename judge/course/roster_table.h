#pragma once

#include <functional>
#include <string>
#include <vector>

#include "judge/base/paths.h"
#include "judge/base/progress.h"

namespace judge {

using Cells = std::vector<std::string>;

// A CSV file's rows from the headings on, with the separator that shows most headings that are
// known. Empty if it shows none.
std::vector<Cells> roster_table(const fs::path& file,
                                const std::function<bool(const std::string&)>& is_known,
                                Progress& progress);

}  // namespace judge
