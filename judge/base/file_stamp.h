#pragma once

#include <sys/stat.h>

#include <chrono>
#include <cstdint>
#include <string>

namespace judge {

// What changes whenever a file is written to or replaced. The sandbox's helper, which links none of
// our libraries, uses all but `text`.
struct FileStamp {
  static constexpr std::int64_t second_ns = 1'000'000'000;

  std::int64_t size = 0;
  std::int64_t modified_ns = 0;
  std::int64_t changed_ns = 0;
  std::uint64_t inode = 0;

  static FileStamp from(const struct stat& status) {
    const auto nanoseconds = [](timespec time) { return time.tv_sec * second_ns + time.tv_nsec; };
    return {status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim),
            status.st_ino};
  }

  std::string text() const;

  // File times tick coarsely: until the next tick, a second edit could leave the same stamp.
  bool is_settled() const {
    using std::chrono::nanoseconds;
    const bool whole_seconds = changed_ns % second_ns == 0;
    const nanoseconds tick(whole_seconds ? 2 * second_ns : second_ns / 50);
    return std::chrono::system_clock::now().time_since_epoch() > nanoseconds(changed_ns) + tick;
  }
};

}  // namespace judge
