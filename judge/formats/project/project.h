#pragma once

#include <array>

#include "judge/formats/project/problem_config.h"
#include "judge/model/contest.h"
#include "judge/model/language.h"

namespace judge {

inline constexpr const char* config_file_name = "config.json";
// Each has a folder for each problem.
inline constexpr std::array project_folders{"testdata", "generators", "checkers", "solutions"};

// Another program's config.json may well lie above a package.
inline bool is_project_config(std::string_view text) {
  return text.find("\"problems\"") != std::string_view::npos;
}

// By its looks alone: none of its files is read.
bool is_project_folder(const fs::path& folder);

// Whether it is at or below one of a project's `project_folders`.
bool is_part_of_project(const fs::path& folder);

// A folder with a config.json. All of that file is checked on opening; a problem's other files are
// looked at only when it is asked for.
class Project {
 public:
  explicit Project(const fs::path& root);

  // The nearest folder, from `start` upwards, that has a config.json.
  static std::optional<fs::path> find_root(const fs::path& start);

  const fs::path& root() const { return root_; }
  const Languages& languages() const { return languages_; }
  std::vector<std::string> problem_ids() const;

  // As config.json has it, if it does: perhaps without problems, or without their letters.
  const std::optional<Contest>& contest() const { return contest_; }

  // A warning for each problem's folder that has no entry in config.json.
  std::vector<std::string> unlisted_folders() const;

  // An unknown id is a UsageError that suggests the nearest.
  Problem problem(const std::string& id) const;

 private:
  fs::path root_;
  ConfigNode config_;
  Languages languages_;
  std::vector<ProblemConfig> problems_;
  std::optional<Contest> contest_;
};

}  // namespace judge
