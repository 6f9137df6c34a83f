#pragma once

#include "judge/config/yaml.h"
#include "judge/model/problem.h"

namespace judge {

// A key of submissions.yaml: `*` stays within one name, and `{a,b}` is either.
class PathPattern {
 public:
  explicit PathPattern(const ConfigNode& entry);

  bool matches(const std::string& path) const { return matches_with(path, 0); }
  bool matches_it_or_a_parent(const std::string& path) const;

 private:
  bool matches_with(const std::string& path, int flags) const;

  std::vector<std::string> globs_;
};

// What submissions.yaml says about a package's solutions. The problem must outlive it.
class Requirements {
 public:
  Requirements(const ConfigNode& yaml, const Problem& problem);

  // Gives a solution its language, entry point, expectations and time role. An entry that has
  // just the folder's name amends what the folder promises; all others add to it.
  void apply(Solution& solution, const std::optional<Expectation>& promise);

  // Tells of patterns that have matched nothing, and of rules that we follow only in part.
  void add_warnings(std::vector<std::string>& warnings) const;

 private:
  struct Entry {
    ConfigNode yaml;
    PathPattern pattern;
    bool is_used = false;
  };

  void apply_entry(const ConfigNode& entry, const Expectation& base, Solution& solution);
  void apply_to_some_tests(const ConfigNode& entry, Solution& solution);

  const Problem& problem_;
  std::vector<Entry> entries_;
  std::set<std::string> warnings_;
};

}  // namespace judge
