#pragma once

#include "judge/formats/writing/draft.h"

// The parts of `write_kattis`. It writes the versions 2025-09 and legacy, and DOMjudge's packages,
// which are legacy ones with a few changes.
namespace judge {

inline bool is_legacy(const PackageDraft& draft) { return draft.format != "2025-09"; }

// The legacy format knows only points, so there a checker that gives a share is told the whole.
bool passes_scale(const PackageDraft& draft);

// Whether the package has an output validator of its own.
bool has_output_validator(const PackageDraft& draft);

// Whether an adapter holds the checker's common arguments, so that the package need not give them.
bool has_adapted_judge(const PackageDraft& draft);

// The problem's groups that are, with the same tests and points, a folder such as "secret/1-small".
using GroupFolders = std::map<const Group*, std::string>;

GroupFolders write_kattis_tests(PackageDraft& draft);
void write_kattis_tools(PackageDraft& draft);

// Returns the languages that submissions are limited to, if they are.
std::vector<std::string> write_kattis_submissions(PackageDraft& draft, const GroupFolders& groups);

// The entry of submissions.yaml for the solution that has this path there; empty if it needs none.
std::string submission_rules(PackageDraft& draft, const Solution& solution, const std::string& path,
                             const GroupFolders& groups);

std::string yaml_list(const std::vector<std::string>& items);

// For a key that takes its words as one text.
std::string yaml_words(const PackageDraft& draft, const std::vector<std::string>& words);

}  // namespace judge
