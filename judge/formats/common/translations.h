#pragma once

#include "judge/model/problem.h"

namespace judge {

// "it" for "IT" or "italian", and "pt-BR" for "pt_br". None if it names no language.
std::optional<std::string> language_code(const std::string& name);

// What a statement's file may be called, each with its language if no other follows in the name.
using StatementStems = std::map<std::string, std::string>;

// The statements at or beside `place`, such as statement.md and statement.it.tex. A language has
// its Markdown, or else its LaTeX, PDF or HTML. The first two go first, and among them English.
std::vector<Translation> translations_at(const fs::path& place, const StatementStems& stems);

// Fills in a package's `translations`, by the usual stems and these. A title that is known by now
// goes to the main one.
void find_translations(Problem& problem, StatementStems stems = {});

}  // namespace judge
