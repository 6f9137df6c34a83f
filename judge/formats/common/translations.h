#pragma once

#include "judge/model/problem.h"

namespace judge {

// "it" for "IT" or "italian", and "pt-BR" for "pt_br". None if it names no language.
std::optional<std::string> language_code(const std::string& name);

// Fills in `translations` with the files at or beside `problem.statement.path`, such as
// statement.md and problem.it.tex. Markdown goes before other types. A title that is known by now
// goes to a package's main statement, or to a project's English one.
void find_translations(Problem& problem);

}  // namespace judge
