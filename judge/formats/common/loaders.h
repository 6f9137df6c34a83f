#pragma once

#include "judge/model/problem.h"

namespace judge {

// Each fills in a problem whose root, boundary, id and policy are set, and reads no test's content.
// A package that is malformed, or needs what judge lacks, is a UsageError.

void load_polygon(Problem& problem);
void load_library_checker(Problem& problem);
void load_tps(Problem& problem);
void load_cms(Problem& problem);
void load_hydro(Problem& problem);
void load_plain_folder(Problem& problem);

// For `judge try`: the problem that the tests near a source file make, which may have none. If any
// are `named`, as files or folders, only those count.
Problem problem_around(const fs::path& source, const std::vector<fs::path>& named);

// The files of a folder, and of its subfolders with names such as tests or in.
std::vector<fs::path> files_near_tests(const fs::path& folder);

// Adds a checker, an interactor or a validator that is among a plain folder's files.
void add_plain_tool(Problem& problem, const fs::path& file);

// Whether it has tests, itself or in a subfolder with a name such as tests or in.
bool is_plain_folder(const fs::path& folder);

}  // namespace judge
