#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <vector>

namespace judge {

// A report takes the place only of an earlier report. Anything else may be a roster, a hand-in or a
// statement that a slip has named, as in `--csv subs/*`. Refusals are UsageErrors.

// Refuses now what could not be written after all the work. An empty path was not asked for.
void require_writable_reports(const std::vector<std::string>& files,
                              const std::string& folder = "");

// Writes the file whole or not at all. An empty path means that nobody asked for it.
void write_report(const std::string& path, const std::function<void(std::ostream&)>& write);

}  // namespace judge
