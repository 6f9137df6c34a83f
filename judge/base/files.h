#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "judge/base/fd.h"
#include "judge/base/file_stamp.h"
#include "judge/base/paths.h"

namespace judge {

inline constexpr std::int64_t kibibyte = 1024;
inline constexpr std::int64_t mebibyte = 1024 * kibibyte;

// Opens a regular file. A missing or unreadable one is a UsageError.
Fd open_for_reading(const fs::path& path);

// The file's bytes. One larger than `max_bytes` is a UsageError.
std::string read_file(const fs::path& path, std::int64_t max_bytes = 1024 * mebibyte);

// Up to `count` bytes from `offset`, leaving the file's position alone.
std::string read_at(const Fd& file, std::int64_t offset, std::int64_t count);
std::string read_all(const Fd& file);
std::int64_t size_of(const Fd& file);
void rewind(const Fd& file);

// A device, a pipe or a descriptor such as /dev/stdout, which is written to and never replaced.
bool is_stream(const fs::path& path);

// Both create missing folders. `replace_file` leaves the old content or the new, never a part.
void write_file(const fs::path& path, std::string_view content);
void replace_file(const fs::path& path, std::string_view content);
void replace_file(const fs::path& path, const std::function<void(const fs::path& draft)>& write);

// Writes at the file's position.
void append(const Fd& file, std::string_view content);

// Copies a whole open file, in constant memory.
void copy_content(const Fd& from, const Fd& to);
void save_file(const fs::path& path, const Fd& content);

// A file without a name, in memory.
Fd memory_file(std::string_view content = {});

// A read-only copy in memory. It shows nothing of the original's path, and nobody can alter it.
Fd sealed_copy(const Fd& original);

std::optional<FileStamp> stamp_of(const fs::path& path);
FileStamp stamp_of(const Fd& file);

}  // namespace judge
