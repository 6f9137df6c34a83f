#pragma once

#include <optional>

#include "judge/review/repository.h"

namespace judge {

// A file that the head adds, edits or removes. A renamed file is one removed and one added.
struct ChangedFile {
  enum class Kind { added, edited, removed };

  std::string path;  // From the project's root.
  Kind kind;
  bool is_also_changed_in_base = false;
  std::string fault{};  // Why it could not be taken over.
};

std::string_view name_of(ChangedFile::Kind kind);

// The first part of a path, such as "solutions".
std::string top_folder_of(const std::string& path);

// It is a project's config.json, or lies in one of the four folders beside that.
bool is_projects_own(const std::string& path);

// What a branch changes, as temporary copies of a project, or else of the whole repository. Only
// the changes since the branch left the base count. No submodule of the head's is ever created, and
// no link of the head's that is among a project's own files or leaves the copy.
class Proposal {
 public:
  // The project is the nearest folder, from `start` upwards, that has a config.json in the base.
  Proposal(const fs::path& start, const std::string& base, const std::string& head);

  const Repository& repository() const { return repository_; }
  const std::string& base_commit() const { return base_commit_; }
  const std::string& head_commit() const { return head_commit_; }
  bool is_of_project() const { return is_of_project_; }
  fs::path working_copy() const { return repository_.root() / project_; }

  const std::vector<ChangedFile>& changes() const { return changes_; }
  bool changes_workflows() const { return changes_workflows_; }
  // Outside the project's folder, by their paths in the repository.
  const std::vector<std::string>& changes_elsewhere() const { return changes_elsewhere_; }

  // As the base has it.
  fs::path base() const { return copies_ / "base"; }
  // Of a project: the base with the head's changes under solutions/. It has no testdata/.
  fs::path with_solutions() const { return copies_ / "solutions"; }
  // The base with all the head's changes.
  fs::path merged() const { return copies_ / "merged"; }

  // A message with the paths of those copies made relative to the project.
  std::string without_copies(std::string message) const;

 private:
  void find_project(const fs::path& start);
  GitFiles project_files(const GitFiles& all) const;
  void find_changes_elsewhere(const GitFiles& fork, const GitFiles& head);
  void write_base(const GitFiles& files) const;
  void find_changes(const GitFiles& base, const GitFiles& fork, const GitFiles& head);
  void apply_changes(const GitFiles& head);
  void remove_links_that_leave();
  void write_regular(const fs::path& root, const std::string& path, std::string_view content) const;

  Repository repository_;
  std::string base_commit_;
  std::string head_commit_;
  fs::path project_;  // From the repository's root.
  bool is_of_project_ = false;
  TempDir temporary_;
  fs::path copies_ = fs::canonical(temporary_.path());
  std::vector<ChangedFile> changes_;
  std::vector<std::string> changes_elsewhere_;
  bool changes_workflows_ = false;
};

}  // namespace judge
