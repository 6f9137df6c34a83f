#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/problem.h"
#include "judge/model/suite.h"

namespace judge {

enum class PackageFormat { v2025_09, legacy };

struct ExportedSolution {
  std::string name;  // Such as "accepted/linear_check.cpp".
  Source source;
  std::vector<Expectation> expectations{};
  std::optional<Result> result{};   // Needed where `needs_result` says so.
  bool has_time_allowance = false;  // Its language gets more than the time limit.
};

// A problem's programs besides the checker and the interactor, which the suite has.
struct ExportedPrograms {
  std::vector<Tool> validators{};
  std::vector<ExportedSolution> solutions{};
};

// Whether the solution's folder in the package depends on what it gets. The legacy format has few
// folders, and files every solution that earns some of the points as partially accepted.
bool needs_result(const ExportedSolution& solution, const Suite& suite, PackageFormat format);

// A UsageError unless the folder is missing or empty.
void check_export_target(const fs::path& folder);

// Writes a project's problem as a package that scores as `suite` does, and returns what the user
// should know about it. What the format cannot express is a UsageError, and then nothing is
// written.
std::vector<std::string> write_package(const Problem& problem, const Suite& suite,
                                       const ExportedPrograms& programs, PackageFormat format,
                                       const fs::path& folder);

}  // namespace judge
