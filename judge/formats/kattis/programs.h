#pragma once

#include "judge/formats/kattis/metadata.h"

// A package's programs other than its submissions.
namespace judge {

// Fills in the validators, the checker or interactor, and the files included with submissions.
void read_tools(const Metadata& metadata, Problem& problem);

// The file or folder as a program. Its language is left open, unless its endings would mislead.
ProgramPath package_program(const fs::path& path);

}  // namespace judge
