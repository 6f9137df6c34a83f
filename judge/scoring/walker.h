#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/language.h"
#include "judge/scoring/intake_budget.h"

namespace judge {

// Why a walk does not look into something.
enum class Obstacle { none, hidden, made_by_tool, special_file, link, unreadable, bad_archive };

// A file or a folder that a walk has met. An archive is a folder once it is unpacked.
struct FolderEntry {
  std::string name;       // Its own.
  std::string shown;      // The path as the user would write it, through any archives.
  fs::path path;          // Where it is on disk.
  int nesting = 0;        // How many archives it is in, or is.
  bool is_named = false;  // By the user, and outside any archive.
  bool is_folder = false;
  bool is_packed = false;
  Obstacle obstacle = Obstacle::none;
  std::string fault{};                  // The obstacle in words.
  std::vector<FolderEntry> children{};  // After `Walker::read_below`.

  // Whether a solution might be behind the obstacle.
  bool may_hold_work() const { return obstacle >= Obstacle::link; }
};

// The one way through other people's folders and archives. It leaves out only litter: whatever else
// it does not look into is an entry with an obstacle. What it unpacks lasts as long as it lives.
class Walker {
 public:
  Walker(std::vector<fs::path> named, const Languages& languages)
      : named_(std::move(named)), languages_(languages) {}

  // One of the named paths, which may go on into an archive: subs.zip/ann/a.cpp. One that does not
  // exist is a UsageError.
  FolderEntry start_at(const fs::path& path);

  // In natural order. Its archives stay packed.
  std::vector<FolderEntry> list(const FolderEntry& folder) const;

  // A bad archive is a BadArchiveError to the first, and gets an obstacle from the second.
  void unpack(FolderEntry& archive);
  void try_to_unpack(FolderEntry& archive);

  // Frees the disk of an archive that has been unpacked and read.
  void discard(const FolderEntry& archive);

  // Unpacks and lists everything at or below the entry.
  void read_below(FolderEntry& entry);

 private:
  FolderEntry member_of(FolderEntry archive, const fs::path& member);
  bool may_follow(const fs::path& link) const;
  bool is_hidden(const FolderEntry& entry) const;

  std::vector<fs::path> named_;
  const Languages& languages_;
  IntakeBudget budget_;
  std::optional<TempDir> unpacked_;
  std::size_t archives_ = 0;
  std::map<std::string, FolderEntry> entered_;  // The archives that named paths go on into.
};

}  // namespace judge
