#pragma once

#include <set>
#include <string>

#include "judge/model/source.h"

namespace judge {

// One of the source's C or C++ units, with its local headers in the place of their #include lines,
// so that it compiles anywhere on its own.
std::string with_headers_inlined(const Source& source, const std::string& unit);

using FileTexts = std::map<std::string, std::string>;

bool is_c_family(const Source& source);

// The program's files, relative to its own folder.
FileTexts portable_files(const Source& source);

// Whether every format allows this character in a file's name.
bool is_name_character(char character);

// The name with "_" for each character that packages forbid.
std::string plain_name(std::string name);

// A plain name that is not yet in `taken`, and is added to it.
std::string unique_name(const std::string& wanted, std::set<std::string>& taken);

void make_executable(const std::filesystem::path& file);

// Files named "build" and "run" become executable.
void write_folder(const std::filesystem::path& folder, const FileTexts& files);

}  // namespace judge
