#include "judge/formats/project/project.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/config/json.h"
#include "judge/formats/common/contest_keys.h"
#include "judge/formats/common/unused_files.h"
#include "judge/formats/project/language_config.h"

namespace judge {

bool is_project_folder(const fs::path& folder) {
  std::error_code unreadable;
  return fs::exists(folder / config_file_name, unreadable) &&
         fs::exists(folder / "testdata", unreadable);
}

bool is_part_of_project(const fs::path& folder) {
  const fs::path real = fs::canonical(folder);
  const std::optional<fs::path> root = Project::find_root(real);
  return root && fs::is_directory(*root / "testdata") &&
         std::ranges::any_of(project_folders,
                             [&](const char* part) { return is_within(real, *root / part); });
}

Project::Project(const fs::path& root)
    : root_(fs::canonical(root)), config_(read_json(root_ / config_file_name, 16 * mebibyte)) {
  config_.expect_format(1);
  config_.expect_keys(
      {"format", "defaults", "problems", "contest", "languages", "shipped_languages"});
  expect_problem_keys(config_["defaults"]);
  languages_ = project_languages(config_);
  for (const ConfigNode& problem : config_.at("problems").members()) {
    problems_.push_back(parse_problem_config(problem.with_defaults(config_["defaults"]), root_));
  }
  if (!config_["contest"]) return;
  read_contest_keys(config_["contest"], contest_.emplace());
  for (const ContestProblem& problem : contest_->problems) {
    if (config_["problems"][problem.argument]) continue;
    config_["contest"]["problems"].refuse(fmt::format(R"(there is no problem "{}"; {})",
                                                      problem.argument,
                                                      suggestion(problem.argument, problem_ids())));
  }
}

std::optional<fs::path> Project::find_root(const fs::path& start) {
  for (fs::path folder = start;; folder = folder.parent_path()) {
    if (access((folder / config_file_name).c_str(), F_OK) == 0) return folder;
    if (folder == folder.parent_path()) return std::nullopt;
  }
}

std::vector<std::string> Project::problem_ids() const {
  std::vector<std::string> ids;
  ids.reserve(problems_.size());
  for (const ProblemConfig& config : problems_) ids.push_back(config.problem.id);
  return ids;
}

std::vector<std::string> Project::unlisted_folders() const {
  std::vector<std::string> warnings;
  for (const char* const part : {"testdata", "solutions"}) {
    for (const fs::path& folder : list_folder(root_ / part)) {
      if (!fs::is_directory(folder) && looks_like_test(folder))
        warnings.push_back(shown(folder) + " is not used: tests belong in testdata/ID/manual/");
      if (!fs::is_directory(folder) || config_["problems"][folder.filename().native()]) continue;
      warnings.push_back(shown(folder) + " is not used: config.json has no problem of this name");
    }
  }
  return warnings;
}

Problem Project::problem(const std::string& id) const {
  for (const ProblemConfig& config : problems_) {
    if (config.problem.id == id) return find_problem_files(config, languages_);
  }
  const std::string hint =
      problems_.empty() ? "add one with `judge new ID`" : suggestion(id, problem_ids());
  throw UsageError(fmt::format("there is no problem \"{}\" in {}; {}", id,
                               shown(root_ / config_file_name), hint));
}

}  // namespace judge
