#pragma once

#include <nlohmann/json.hpp>
#include "judge/model/problem.h"
#include "judge/model/suite.h"

namespace judge {

// Writes a problem of any format as a project's.

struct ImportedPrograms {
  std::vector<Tool> validators;  // Those that accept every test without arguments.
  std::vector<std::pair<const Solution*, Source>> solutions;
};

struct ImportedProblem {
  nlohmann::ordered_json entry;  // For config.json, without "groups".
  // Ways to write the groups, of which the caller should take one that scores as the original does.
  std::vector<nlohmann::ordered_json> scorings;
  std::vector<std::string> test_names;  // Of the suite's tests, in the project.
  std::vector<std::string> warnings;
};

// The folder of solutions, such as "wrong_answer", that promises what this one does; or "other".
std::string promised_folder(const Solution& solution, const Problem& problem);

// Writes the problem's folders below `root`. What a project cannot express is a UsageError.
ImportedProblem write_imported(const Problem& problem, const Suite& suite,
                               const ImportedPrograms& programs, const std::string& id,
                               const fs::path& root);

// Whether they give the same totals for many seeded outcomes. `names` are the original tests' in
// the copy.
bool scores_alike(const Suite& original, const Suite& copy, const std::vector<std::string>& names);

}  // namespace judge
