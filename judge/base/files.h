#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/fd.h"

namespace judge {

namespace fs = std::filesystem;

inline constexpr std::int64_t kibibyte = 1024;
inline constexpr std::int64_t mebibyte = 1024 * kibibyte;

// Opens a regular file. A missing or unreadable one is a UsageError.
Fd open_for_reading(const fs::path& path);

// The file's bytes. One larger than `most_bytes` is a UsageError.
std::string read_file(const fs::path& path, std::int64_t most_bytes = 1024 * mebibyte);

// Up to `count` bytes from `offset`, leaving the file's position alone.
std::string read_at(const Fd& file, std::int64_t offset, std::int64_t count);
std::string read_all(const Fd& file);
std::int64_t size_of(const Fd& file);
void rewind(const Fd& file);

// Both create missing folders. `replace_file` leaves the old content or the new, never a part.
void write_file(const fs::path& path, std::string_view content);
void replace_file(const fs::path& path, std::string_view content);
void replace_file(const fs::path& path, const std::function<void(const fs::path& draft)>& write);

// Copies a whole open file, in constant memory.
void copy_content(const Fd& from, const Fd& to);
void save_file(const fs::path& path, const Fd& content);

// A file without a name, in memory.
Fd memory_file(std::string_view content = {});

// A read-only copy in memory. It shows nothing of the original's path, and nobody can alter it.
Fd sealed_copy(const Fd& original);

// What changes whenever a file is written to or replaced.
struct FileStamp {
  std::int64_t size = 0;
  std::int64_t modified_ns = 0;
  std::int64_t changed_ns = 0;
  std::uint64_t inode = 0;

  std::string text() const;

  // File times tick coarsely: until the next tick, a second edit could leave the same stamp.
  bool is_settled() const;
};

std::optional<FileStamp> stamp_of(const fs::path& path);
FileStamp stamp_of(const Fd& file);

// A folder's entries in natural order ("2" before "10"), without hidden ones. None if missing.
std::vector<fs::path> list_folder(const fs::path& folder);

// Like `list_folder`, but the files at any depth. Links to folders are listed, not followed.
std::vector<fs::path> list_files_below(const fs::path& folder);

// Whether `path` is `folder` or below it, going by the names alone.
bool is_within(const fs::path& path, const fs::path& folder);

// The path as a user would type it from the current folder.
std::string shown(const fs::path& path);

// In lower case, with its dot.
std::string extension_of(const fs::path& path);

// A new private folder, removed with its content when this ends.
class TempDir {
 public:
  explicit TempDir(const fs::path& parent = fs::temp_directory_path(),
                   std::string_view prefix = "judge-");
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace judge
