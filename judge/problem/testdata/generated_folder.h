#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>

#include "judge/problem/testdata/saved_files.h"

namespace judge {

// testdata/<id>/generated, while it is brought up to date. New files wait in a draft folder, and
// all take their places in one step. A file that we did not write there is never touched.
// The caller holds the problem's FolderLock.
class GeneratedFolder {
 public:
  // A `dry_run` drafts in the system's temporary folder, and cannot be published. A problem that
  // has
  // no such folder gives an empty path.
  GeneratedFolder(const fs::path& folder, bool dry_run, SavedFiles& files);

  // The file of that name, as it is now. Any thread may call these two.
  std::optional<DataFile> find(const std::string& name) const;

  // Asks for a file with this content. Returns where it can be read until `publish`.
  DataFile want(const std::string& name, const DataFile& content);

  // Whether the file is there, but is no longer what we wrote.
  bool was_altered(const std::string& name) const { return altered_.contains(name); }

  // Files that are neither wanted nor ours.
  std::vector<fs::path> strangers_files() const;

  // Makes the folder hold the wanted files, and no others of ours. `is_ours` is asked about a file
  // that is in the way and that the folder's own record does not list. Returns whether it wrote.
  bool publish(const std::function<bool(const std::string& name)>& is_ours);

  // Where a file that `want` gave is after `publish`.
  void relocate(DataFile& file) const;
  std::shared_ptr<TempDir> draft() const { return draft_; }

 private:
  fs::path draft_path();
  std::set<std::string> outdated_files() const;
  bool swap_with_draft(const std::set<std::string>& outdated) const;

  fs::path folder_;
  bool dry_run_;
  SavedFiles& files_;
  fs::path published_draft_;
  std::map<std::string, std::string> written_before_;  // Name to hash.
  std::mutex mutex_;
  std::map<std::string, std::string> wanted_;
  std::set<std::string> drafted_;
  std::set<std::string> altered_;
  std::shared_ptr<TempDir> draft_;
};

}  // namespace judge
