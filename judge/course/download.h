#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/language.h"
#include "judge/scoring/intake_budget.h"

namespace judge {

// A file or a folder of a download. An archive is a folder.
struct DownloadEntry {
  std::string name;   // Its own.
  std::string shown;  // The path as the user would write it, through any archives.
  fs::path path;      // Where it is on disk.
  bool is_folder = false;
  std::string fault{};         // Why it was not looked into,
  bool may_hold_work = false;  // and whether a solution might be in it.
  std::vector<DownloadEntry> children{};
};

// The paths that the user named, with every archive in them unpacked for as long as this lives.
class Downloads {
 public:
  explicit Downloads(const std::vector<fs::path>& paths);

  const std::vector<DownloadEntry>& entries() const { return entries_; }

 private:
  DownloadEntry read(const fs::path& path, const fs::path& shown_path, int nesting);
  void read_children(DownloadEntry& folder, int nesting);
  void unpack(DownloadEntry& archive, bool is_named);

  TempDir unpacked_;
  std::size_t archives_ = 0;
  IntakeBudget budget_;
  std::vector<DownloadEntry> entries_;
};

// The file's name without the ".txt" of "sum.py.txt".
fs::path source_name_of(const fs::path& name, const Languages& languages);

// None if it is not a source file.
std::optional<std::string> language_of_entry(const DownloadEntry& entry,
                                             const Languages& languages);

}  // namespace judge
