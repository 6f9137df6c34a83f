#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "judge/formats/project/project.h"

namespace judge {

// Whether the config.json at or above the current folder is a project's.
bool is_inside_project();

// Whether this is a package or an archive, or a folder that is marked as a contest's.
bool is_problem_path(const fs::path& path);

// The problems that can be named from the current folder: its project's by their ids, and any other
// by its path. Formats only load; nothing after this asks where a problem came from.
class Catalog {
 public:
  using Warn = std::function<void(const std::string&)>;

  Catalog() = default;
  // No package reaches a file outside this folder.
  explicit Catalog(fs::path outermost) : outermost_(std::move(outermost)) {}

  // Without one, a UsageError.
  const Project& project();

  Problem problem(const std::string& argument);

  // Many packages come without their hidden tests, which a script makes.
  void need_only_samples() { package_policy_.needs_only_samples = true; }

  // Those given, each once and a contest as its problems, or else all that the current folder has.
  // `warn` hears of what a contest's folder holds besides.
  std::vector<std::string> problem_arguments(
      const std::vector<std::string>& given, const Warn& warn = [](const std::string&) {});

  // The same problems as a contest: the project's, that of the folder around the packages, or else
  // one with the defaults. Of a problem that the contest does not list `warn` hears, and it is left
  // out unless it was named itself.
  Contest contest(
      const std::vector<std::string>& given, const Warn& warn = [](const std::string&) {});

  // The project's, or the shipped ones.
  Languages languages();

 private:
  // Where an argument leads on disk: perhaps into an archive, which is unpacked once.
  struct Place {
    fs::path folder;
    fs::path archive{};
    std::shared_ptr<TempDir> unpacked{};

    // Names an archive's files after it, because its temporary folder means nothing to the user.
    std::string for_the_user(const std::string& message) const;
  };
  // Where a problem would be listed.
  struct Membership {
    std::string argument;
    std::string name;       // Its id, or the name of its folder or archive.
    Place contest{};        // Without a folder if there is none.
    bool is_named = false;  // By the user, who did not just name a folder around it.
  };
  Membership membership_of(const std::string& argument);
  std::optional<Contest> contest_at(const Place& place, const Warn& warn);
  void list_all(Contest& contest, const Place& place, const std::vector<Membership>& members);
  // The members in the list's order, with its letters. None if it has none of them.
  static std::vector<ContestProblem> as_listed(const std::vector<ContestProblem>& listed,
                                               const Place& place, std::vector<Membership> members,
                                               const Warn& warn);

  Place place_of(const std::string& argument);
  std::vector<std::string> problems_of(const std::string& argument, const Warn& warn);
  bool is_id(const std::string& argument);

  fs::path outermost_ = "/";
  Policy package_policy_ = Policy::for_packages();
  std::optional<Project> project_;
  std::map<fs::path, std::shared_ptr<TempDir>> archives_;
};

}  // namespace judge
