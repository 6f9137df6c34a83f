#pragma once

#include <set>

#include "judge/course/hand_ins.h"
#include "judge/course/names.h"

namespace judge {

// One file of a hand-in, with what its name says.
struct StudentFile {
  // How it got its problem, from the weakest reason to the strongest.
  enum class Basis { none, folder, name, choice };

  const FolderEntry* entry = nullptr;
  Delivery delivery;
  fs::path relative;               // As in HandInFile.
  fs::path path;                   // The same without marks of versions.
  fs::path own_name;               // With any such mark, since "sha-256.h" only seems to have one.
  std::vector<Versioned> parts{};  // Of the path. The last has no extension.
  std::string language{};          // Empty if it is no source file.
  std::vector<std::string> problems{};  // Several if its name is ambiguous.
  Basis basis = Basis::none;
  std::string folders_problem{};
  bool is_script = false;           // Its language starts a file, rather than a main function.
  bool has_problems_name = false;   // And nothing else in its name.
  bool is_aside = false;            // Named like a test or an old copy,
  bool is_in_aside_folder = false;  // or in such a folder.

  bool is_for(const std::string& problem) const { return problems == std::vector{problem}; }
};

StudentFile describe_file(const HandInFile& file, const ProblemNames& problems,
                          const Languages& languages);

// Whether `later` is known to be a resubmission of `earlier`.
bool replaces(const StudentFile& later, const StudentFile& earlier);

}  // namespace judge
