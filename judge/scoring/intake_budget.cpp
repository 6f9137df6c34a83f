#include "judge/scoring/intake_budget.h"

#include <fmt/format.h>

#include "judge/base/archive.h"

namespace judge {

void IntakeBudget::unpack(const fs::path& archive, const fs::path& folder, bool is_named) {
  constexpr ArchiveLimits inner_limits{.max_bytes = 64 * mebibyte, .max_entries = 10'000};
  if (!is_nested(archive)) {
    nested_folders_.clear();
    nested_bytes_ = 0;
  } else if (nested_bytes_ > max_nested_bytes_) {
    throw BadArchiveError(
        fmt::format("cannot unpack {}: the archive around it has unpacked to more than {} MiB",
                    shown(archive), max_nested_bytes_ / mebibyte));
  }
  if (!is_named) nested_folders_.insert(folder);
  try {
    unpack_archive(archive, folder, is_named ? ArchiveLimits{} : inner_limits);
  } catch (const BadArchiveError&) {
    count_unpacked(folder);
    throw;
  }
  count_unpacked(folder);
}

bool IntakeBudget::is_nested(const fs::path& archive) const {
  return archive.has_relative_path() &&
         (nested_folders_.contains(archive) || is_nested(archive.parent_path()));
}

// An empty file takes time and room too.
void IntakeBudget::count_unpacked(const fs::path& folder) {
  constexpr std::int64_t max_bytes = 8192 * mebibyte;
  constexpr std::int64_t block = 4 * kibibyte;
  std::int64_t bytes = block;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const bool has_size = !entry.is_symlink() && entry.is_regular_file();
    bytes += std::max(block, has_size ? static_cast<std::int64_t>(entry.file_size()) : 0);
  }
  nested_bytes_ += bytes;
  unpacked_bytes_ += bytes;
  if (unpacked_bytes_ > max_bytes) {
    throw UsageError(
        fmt::format("the archives unpack to more than {} MiB together; score them in parts",
                    max_bytes / mebibyte));
  }
}

void IntakeBudget::count_source(std::size_t bytes) {
  constexpr std::int64_t max_bytes = 1024 * mebibyte;
  source_bytes_ += static_cast<std::int64_t>(bytes);
  if (source_bytes_ > max_bytes) {
    throw UsageError(
        fmt::format("the submissions are more than {} MiB together; score them in parts",
                    max_bytes / mebibyte));
  }
}

}  // namespace judge
