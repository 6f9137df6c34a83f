#pragma once

#include "judge/formats/common/contest_keys.h"
#include "judge/model/problem.h"

namespace judge {

// The formats of other people's problems, each of which is one folder.

// One that has a format's sign, unlike a mere folder of tests.
bool is_marked_package(const fs::path& folder);
bool is_package(const fs::path& folder);

// Its name without the ending; empty if it is no archive.
std::string archive_stem(const fs::path& path);

struct FolderContents {
  std::vector<fs::path> packages;
  std::vector<fs::path> archives;     // Which may hold more.
  std::vector<std::string> warnings;  // About other things that may be meant as problems.

  bool may_hold_problems() const { return !packages.empty() || !archives.empty(); }
};

// What is at and below a folder: itself, or the problems of the contest or the archive that it is.
FolderContents search_folder(const fs::path& folder);

// Whether a format's sign says that the folder holds a contest's problems.
bool is_contest(const fs::path& folder);

// None if no file in the folder describes one.
std::optional<DescribedContest> read_contest(const fs::path& folder);

// Reads a package into a problem that has its root, without writing into it. Its links may reach
// the contest around it, but nothing outside `outermost`.
void load_package(Problem& problem, const fs::path& outermost,
                  const Policy& policy = Policy::for_packages());

// Lets the problem's programs include the testlib.h that JUDGE_TESTLIB names, if it is set.
void supply_testlib(Problem& problem);

}  // namespace judge
