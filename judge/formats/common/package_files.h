#pragma once

#include <set>

#include "judge/config/config_node.h"
#include "judge/model/problem.h"

namespace judge {

// What the loaders of other people's packages share. A package is a stranger's: every path that
// one names, or that is found in it, goes through these functions before it is read.

inline constexpr std::size_t max_package_tests = 100'000;
inline constexpr std::size_t max_package_groups = 1000;

// Where a package, a folder of tests or an exercise gives none.
inline constexpr Limits assumed_limits{.time_s = 2, .memory_mib = 1024};

// A few short lines can stand for any amount of text, if each of many tests repeats them. This
// adds that text up, and refuses too much of it.
class ExpansionLimit {
 public:
  explicit ExpansionLimit(std::string place) : place_(std::move(place)) {}

  void count(std::string_view text);
  void count(const std::vector<std::string>& words);

 private:
  std::string place_;
  std::size_t bytes_ = 0;
};

// The absolute path of a file or folder, given relative to the root; none if it is missing. A path
// that leads out of the problem's boundary is a UsageError.
std::optional<fs::path> find_in_package(const Problem& problem, const fs::path& name);

// The same, but a missing one is a UsageError that starts with `place`, if there is one.
fs::path package_file(const Problem& problem, const fs::path& name, const std::string& place = "");

// The name of a file in a program's working folder; empty if the value is missing.
std::string plain_file_name(const ConfigNode& name);

// A folder's files at any depth, by their paths in it. Editors' backups are left out.
std::map<std::string, fs::path> files_by_name(const fs::path& folder);

// By its name: neither a header, a document, test data, nor something that a build left behind.
bool looks_like_source(const fs::path& file);

// The source files directly in a folder of the package.
std::vector<fs::path> sources_in(const Problem& problem, const fs::path& folder);

// The sources with any of these paths, which have no extensions.
std::vector<fs::path> sources_named(const Problem& problem, const std::vector<fs::path>& stems);

// The one source with any of these paths, which have no extensions. Two are a UsageError.
std::optional<fs::path> source_named(const Problem& problem, const std::vector<fs::path>& stems);

// For programs that run in a folder of the package: its files, but for hidden ones and those below
// the names in `left_out`. Links may lead as far as `boundary`. Every run gets copies, so the
// largest files are left out with a warning if there is too much.
std::shared_ptr<const Surroundings> surroundings_in(Problem& problem, const fs::path& folder,
                                                    const fs::path& boundary,
                                                    const std::set<std::string>& left_out);

// A generator's command, as a shell splits it. None if a quote is not closed.
std::optional<std::vector<std::string>> shell_words(const std::string& command);

Group group_of_all_tests(const Problem& problem, std::string name, double points);

// One group, which gives 100 points for passing all the problem's tests.
Group all_or_nothing(const Problem& problem);

// Warns of each key that is not among the words of `known`.
void warn_of_unknown_keys(Problem& problem, const ConfigNode& node, const std::string& known);

// Refuses each of these keys that is there and neither false nor empty: they would change scores.
void refuse_keys(const ConfigNode& node, const std::string& keys);

}  // namespace judge
