#pragma once

#include "judge/formats/common/format.h"

// Folders of tests that have no settings.
namespace judge {

Format plain_format();

void load_plain_folder(Problem& problem);

// For `judge try`: the problem that the tests near a source file make, which may have none. If any
// are `named`, as files or folders, only those count.
Problem problem_around(const fs::path& source, const std::vector<fs::path>& named);

// Adds a checker, an interactor or a validator that is among a plain folder's files.
void add_plain_tool(Problem& problem, const fs::path& file);

}  // namespace judge
