#pragma once

#include "judge/base/files.h"
#include "judge/model/language.h"
#include "judge/model/problem.h"

// Which language a program is in.
namespace judge {

// By id. An unknown one is a UsageError.
const Language& language_named(const std::string& id, const Languages& languages);

// The id for a file or a folder, from the extensions, a "#!" line or a `build` or `run` script.
// None if it is in no language of these, or in several.
std::optional<std::string> language_of(const ProgramPath& program, const Languages& languages);

bool has_extension_of(const fs::path& file, const Language& language);

// Makes a language, such as pypy, the default for its extensions.
void prefer_language(const std::string& id, Languages& languages);

}  // namespace judge
