#pragma once

#include <map>
#include <string>

#include "judge/base/files.h"
#include "judge/model/source.h"

// Putting a program into a package, where it must build without the project's headers.
namespace judge {

using FileTexts = std::map<std::string, std::string>;

bool is_c_family(const Source& source);

// The program's files, relative to its own folder.
FileTexts portable_files(const Source& source);

// Files named "build" and "run" become executable.
void write_folder(const fs::path& folder, const FileTexts& files);

}  // namespace judge
