#pragma once

#include "judge/base/files.h"

namespace judge {

struct ArchiveLimits {
  std::int64_t most_bytes = 512 * mebibyte;  // Unpacked, counted as they come out.
  std::size_t most_entries = 100'000;
  std::size_t most_depth = 32;
};

// Unpacks a zip or a gzipped tar into an empty folder. A damaged archive, a path that leaves the
// folder or stands twice, or a limit passed is a UsageError. Links are made but never followed.
void unpack_archive(const fs::path& archive, const fs::path& folder,
                    const ArchiveLimits& limits = {});

}  // namespace judge
