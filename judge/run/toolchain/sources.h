#pragma once

#include "judge/model/language.h"
#include "judge/model/programs.h"
#include "judge/model/source.h"

// Reads programs from disk. All failures are UsageErrors.
namespace judge {

// Why no solution in this language could be built by these rules; or empty.
std::string obstacle_to(const HandInRules& hand_in, const Language& language);

// One of a problem's own programs, with the local headers or modules that it names.
Source load_own_source(const ProgramPath& program, const SourceRules& problem,
                       const Languages& languages);

// A tool, with the protocol and the abilities that its code shows. Comments do not count.
Tool tool_of(Source source);
Tool load_tool(const ProgramPath& program, const SourceRules& problem, const Languages& languages);

// One of its solutions: as above, with the files that the problem adds to every submission.
Source load_solution(const ProgramPath& program, const SourceRules& problem,
                     const Languages& languages);

// A stranger's program. It brings along only header files from its own folder, and follows no link.
Source load_strangers_source(const ProgramPath& program, const SourceRules& problem,
                             const Languages& languages);

// A hash of the text alone, so it is the same on every machine.
std::string hash_of(const Source& source);

// Where unit tests find this file of a submission: beside it, or above the packages that they name.
fs::path folder_of_tests(const fs::path& tested, const HandInRules& hand_in);

}  // namespace judge
