#pragma once

#include "judge/model/problem.h"

namespace judge {

// Whether contestants may be shown that file: one that lies, with all links followed, in the
// package, or in a project's testdata/<id>.
bool is_own_file(const Problem& problem, const fs::path& file);

// Gives the path of such a file back. Any other is a UsageError.
fs::path own_file(const Problem& problem, const fs::path& file);

inline constexpr std::size_t max_statement_bytes = 512 * kibibyte;

// The text of such a file, with LF line ends. It must be UTF-8 without control codes.
std::string own_text(const Problem& problem, const fs::path& file);
std::string own_text(const Problem& problem, const Translation& translation);

}  // namespace judge
