#pragma once

#include <string>
#include <vector>

#include "judge/model/language.h"

namespace judge {

// What the patterns under the language's "read" match now.
std::vector<std::string> read_paths_of(const Language& language);

// Those of them that are the user's, and not the system's.
std::vector<std::string> libraries_of(const Language& language);

// A hash that changes whenever a file at or below those paths does. Empty if there is no file.
std::string state_of_read_paths(const Language& language);

// The same from the files' contents, and without the system's own folders, so that machines agree.
std::string content_of_libraries(const Language& language);

}  // namespace judge
