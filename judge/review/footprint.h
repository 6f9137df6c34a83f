#pragma once

#include <map>
#include <set>

#include "judge/model/language.h"
#include "judge/model/problem.h"

namespace judge {

// No format takes a limit, a test or a program from it, unless it names that file.
bool is_document(const fs::path& file);

// Which of a branch's changed files a problem reads, by their paths from the top of the copy.
struct Footprint {
  std::set<std::string> of_problem;                           // As its tests or in its tools.
  std::map<std::string, std::set<std::string>> of_solutions;  // By name, for those that read any.

  bool is_empty() const { return of_problem.empty() && of_solutions.empty(); }

  // Adds what this version of the problem reads, also through links and #include.
  void add(const Problem& problem, const fs::path& copy, const std::set<std::string>& changed,
           const Languages& languages);
};

}  // namespace judge
