#include "judge/run/toolchain/read_paths.h"

#include <fmt/format.h>
#include <glob.h>
#include <unistd.h>

#include <algorithm>
#include <functional>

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

// One hash of what `describe` says of each file. A file of which it says nothing does not count.
std::string digest_of(const Language& language, const std::vector<std::string>& paths,
                      const std::function<std::string(const fs::path&)>& describe) {
  std::vector<std::string> lines;
  const auto add = [&](const fs::path& file) {
    throw_if_interrupted();
    if (const std::string text = describe(file); !text.empty())
      lines.push_back(file.native() + " " + text);
    if (lines.size() > max_read_files)
      throw UsageError(fmt::format(R"(the "read" paths of {} hold more than {} files; name less)",
                                   language.id, max_read_files));
  };
  for (const std::string& path : paths) {
    if (is_kernels(path)) continue;
    std::error_code error;
    if (!fs::is_directory(path, error)) add(path);
    // No link is followed: the sandbox lets one lead only to what is readable anyway.
    const auto options = fs::directory_options::skip_permission_denied;
    for (fs::recursive_directory_iterator it(path, options, error), end; it != end;
         it.increment(error)) {
      if (it->is_symlink(error) || !it->is_directory(error)) add(it->path());
    }
  }
  std::ranges::sort(lines);
  return lines.empty() ? "" : key_of(lines);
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
  auto patience = 2500ms;  // A file server's clock may be ahead of ours for good.
  return digest_of(language, read_paths_of(language), [&](const fs::path& file) {
    std::optional<FileStamp> stamp = stamp_of(file);
    for (; stamp && !stamp->is_settled() && patience > 0ms; patience -= 10ms) {
      pause_for(10ms);
      stamp = stamp_of(file);
    }
    return stamp ? stamp->text() : "";
  });
}

std::vector<std::string> libraries_of(const Language& language) {
  std::vector<std::string> paths = read_paths_of(language);
  std::erase_if(paths, [](const std::string& path) {
    return is_within(path, "/etc") || is_within(path, "/usr") || is_within(path, "/var/lib") ||
           is_kernels(path);
  });
  return paths;
}

std::string content_of_libraries(const Language& language) {
  return digest_of(language, libraries_of(language), [](const fs::path& file) {
    std::error_code unreachable;
    const bool counts = fs::is_regular_file(file, unreachable) && access(file.c_str(), R_OK) == 0 &&
                        file.parent_path().filename() != "__pycache__";
    return counts ? sha256(open_for_reading(file)) : "";
  });
}

}  // namespace judge
