#pragma once

#include <nlohmann/json.hpp>

#include "judge/formats/writing/draft.h"

// The parts of a package of the version 2025-09 or legacy, also for formats that build on those.
namespace judge {

using Yaml = nlohmann::ordered_json;

inline constexpr const char* newest_kattis_version = "2025-09";
inline bool is_legacy(const PackageDraft& draft) {
  return draft.target.name != std::string_view(newest_kattis_version);
}

// The format's groups only add up, so a mean of points must become a sum of shares.
void settle_kattis_credit(PackageDraft& draft);

// The legacy format knows only points, so there a checker that gives a share is told the whole.
bool passes_scale(const PackageDraft& draft);

// Whether the package has an output validator of its own.
bool has_output_validator(const PackageDraft& draft);

// The checker's arguments that all tests have, unless an adapter holds them.
std::vector<std::string> unadapted_arguments(const PackageDraft& draft);

// The problem's groups that are, with the same tests and points, a folder such as "secret/1-small".
using GroupFolders = std::map<const Group*, std::string>;

// The tests of a subtask that `splits` each get a folder of their own within its folder.
GroupFolders write_kattis_tests(PackageDraft& draft,
                                const std::function<bool(const Group&)>& splits = {});
void write_kattis_tools(PackageDraft& draft);

// Returns the languages that submissions are limited to, if they are.
std::vector<std::string> write_kattis_submissions(PackageDraft& draft, const GroupFolders& groups);

// The entry of submissions.yaml for the solution; null if it needs none.
Yaml submission_rules(PackageDraft& draft, const Solution& solution, const GroupFolders& groups);

// Returns their titles, by language.
std::map<std::string, std::string> write_kattis_statements(PackageDraft& draft);

std::vector<std::string> write_kattis_contest(const Contest& contest, const fs::path& folder);

// All of a legacy problem.yaml.
Yaml legacy_problem_yaml(PackageDraft& draft);

// For a key that takes its words as one text.
std::string yaml_words(const PackageDraft& draft, const std::vector<std::string>& words);

}  // namespace judge
