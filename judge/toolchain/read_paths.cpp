#include "judge/toolchain/read_paths.h"

#include <fmt/format.h>
#include <glob.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/files.h"
#include "judge/base/hash.h"
#include "judge/base/interrupt.h"

namespace judge {
namespace {

constexpr std::size_t max_read_files = 1'000'000;

// Their files are made up as they are read.
bool is_kernels(const fs::path& path) {
  return is_within(path, "/proc") || is_within(path, "/sys") ||
         (is_within(path, "/dev") && !is_within(path, "/dev/shm"));
}

}  // namespace

std::vector<std::string> read_paths_of(const Language& language) {
  std::vector<std::string> paths;
  for (const std::string& pattern : language.read) {
    glob_t found{};
    glob(pattern.c_str(), GLOB_TILDE, nullptr, &found);
    for (const char* path : std::vector(found.gl_pathv, found.gl_pathv + found.gl_pathc))
      paths.push_back(fs::absolute(path).lexically_normal());
    globfree(&found);
  }
  return paths;
}

std::string state_of_read_paths(const Language& language) {
  using namespace std::chrono_literals;
  std::vector<std::string> stamps;
  auto patience = 2500ms;  // A file server's clock may be ahead of ours for good.
  const auto add = [&](const fs::path& file) {
    throw_if_interrupted();
    std::optional<FileStamp> stamp = stamp_of(file);
    for (; stamp && !stamp->is_settled() && patience > 0ms; patience -= 10ms) {
      pause_for(10ms);
      stamp = stamp_of(file);
    }
    if (stamp) stamps.push_back(file.native() + " " + stamp->text());
    if (stamps.size() > max_read_files)
      throw UsageError(fmt::format(R"(the "read" paths of {} hold more than {} files; name less)",
                                   language.id, max_read_files));
  };
  for (const std::string& path : read_paths_of(language)) {
    if (is_kernels(path)) continue;
    if (!fs::is_directory(path)) add(path);
    // No link is followed: the sandbox lets one lead only to what is readable anyway.
    std::error_code error;
    for (fs::recursive_directory_iterator
             it(path, fs::directory_options::skip_permission_denied, error),
         end;
         it != end; it.increment(error)) {
      if (it->is_symlink(error) || !it->is_directory(error)) add(it->path());
    }
  }
  std::ranges::sort(stamps);
  return stamps.empty() ? "" : key_of(stamps);
}

}  // namespace judge
