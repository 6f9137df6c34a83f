#pragma once

#include <set>

#include "judge/formats/common/inlined.h"
#include "judge/formats/writing/draft.h"

// The jury's solutions and the stubs that they are built with, ready for any format.
namespace judge {

struct ExportedSolution {
  const Solution* solution;
  Source source;       // As judge builds it.
  FileTexts files;     // Without the stubs, and with its own headers inlined.
  std::string folder;  // What it promises, such as "wrong_answer"; or "other".
  bool is_reference = false;
};

struct Stubs {
  std::map<std::string, FileTexts> by_language;
  FileTexts shared;  // Headers and data.
};

// What a format needs of a stub.
struct StubRules {
  std::string solution;                     // The name that it gives each submission's file.
  std::string name{};                       // If not empty, each stub is one file of this name.
  std::map<std::string, std::string> main;  // Otherwise, the languages whose main file has a name.
};

// One of the problem's included files, with the problem's macros defined if it is C or C++.
std::string included_text(const PackageDraft& draft, const fs::path& file);

// A language whose stub cannot be made to follow the rules is left out, with a warning.
Stubs stubs_for(PackageDraft& draft, const StubRules& rules);

// The reference comes first. With `stubs`, a solution is left out if its own stub was.
std::vector<ExportedSolution> solutions_for(PackageDraft& draft, const Stubs* stubs);

// For formats that keep each solution as a file in one folder. Returns its name there, or leaves it
// out. `taken` has the names that are in use, without their extensions.
std::optional<std::string> write_as_one_file(PackageDraft& draft, const ExportedSolution& solution,
                                             const fs::path& folder, std::set<std::string>& taken,
                                             const std::string& stem = "");

}  // namespace judge
