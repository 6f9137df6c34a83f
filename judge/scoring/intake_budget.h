#pragma once

#include <set>

#include "judge/base/files.h"

namespace judge {

// Limits what one command unpacks and reads in all. Passing a limit is a UsageError.
class IntakeBudget {
 public:
  explicit IntakeBudget(std::int64_t max_nested_bytes = 256 * mebibyte)
      : max_nested_bytes_(max_nested_bytes) {}

  // One that the user did not name, such as a student's own, is held to less. It also shares
  // `max_nested_bytes` with the archives in it, so that one student cannot use up the whole budget.
  // Those must be unpacked before any other.
  void unpack(const fs::path& archive, const fs::path& folder, bool is_named);
  void count_source(std::size_t bytes);

 private:
  void count_unpacked(const fs::path& folder);
  bool is_nested(const fs::path& archive) const;

  std::int64_t max_nested_bytes_;
  std::int64_t nested_bytes_ = 0;
  std::set<fs::path>
      nested_folders_;  // Of the current archive that was not named, and those in it.
  std::int64_t unpacked_bytes_ = 0;
  std::int64_t source_bytes_ = 0;
};

}  // namespace judge
